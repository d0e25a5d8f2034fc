package dev.dagsh.shell.js.heap;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What an original holder held before, and after. */
record Change(Original original, Contents from, Contents to) {
    Change reversed() {
        return new Change(original, to, from);
    }

    /**
     * Makes the changes, but leaves alone whatever has since been given some third value. A scope or an object is taken
     * a variable at a time; the elements of an array or a map, all or none.
     */
    static void merge(List<Change> changes) {
        Map<Original, List<Change>> byOwner = new LinkedHashMap<>();
        for (Change change : changes) {
            byOwner.computeIfAbsent(change.original.owner(), owner -> new ArrayList<>())
                    .add(change);
        }
        for (List<Change> parts : byOwner.values()) {
            if (parts.stream().allMatch(change -> change.from.isCurrent())) {
                parts.forEach(change -> change.to.restore());
            } else {
                parts.forEach(Change::mergeVariables);
            }
        }
    }

    private void mergeVariables() {
        Map<Object, Object> before = Variables.of(from);
        Map<Object, Object> after = Variables.of(to);
        Map<Object, Object> now = Variables.of(original.holder);
        for (Object key : Variables.differing(before, after)) {
            if (Variables.isSame(now.get(key), before.get(key))) {
                Variables.set(original.holder, key, after.get(key));
            }
        }
    }

    /** The variables that it changes, by name, each with something that stands for its new value. */
    void name(Map<String, Object> variables) {
        Map<Object, Object> after = Variables.of(to);
        boolean named = false;
        for (Object key : Variables.differing(Variables.of(from), after)) {
            variables.put(original.nameOf(key), Objects.requireNonNullElse(after.get(key), this));
            named = true;
        }
        if (!named) {
            String path = original.owner().path();
            variables.put(path.isEmpty() ? "a built-in" : path, to);
        }
    }
}
