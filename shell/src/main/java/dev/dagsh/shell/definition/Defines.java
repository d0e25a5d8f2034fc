package dev.dagsh.shell.definition;

import dev.dagsh.runtime.input.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What {@code -D NAME=VALUE} tells the scripts that a command loads. Immutable. */
public final class Defines {
    public static final Defines NONE = new Defines(new TreeMap<>());
    /** How {@code --vary} names one. */
    public static final String PREFIX = "define.";

    private final SortedMap<String, String> values;

    private Defines(SortedMap<String, String> values) {
        this.values = Collections.unmodifiableSortedMap(values);
    }

    /** The name in {@code define.NAME}, or null for any other word. */
    public static @Nullable String nameIn(String word) {
        return word.regionMatches(true, 0, PREFIX, 0, PREFIX.length()) ? word.substring(PREFIX.length()) : null;
    }

    /** These and one more, written as {@code NAME=VALUE}. A later value replaces an earlier. */
    Defines with(String assignment) {
        String[] parts = assignment.split("=", 2);
        if (parts.length < 2) {
            throw new BadInputException("--define takes NAME=VALUE, such as items=4, not '" + assignment + "'");
        }
        return with(parts[0], parts[1]);
    }

    public Defines with(String name, String value) {
        if (name.isBlank()) {
            throw new BadInputException("a define needs a name, as in items=4");
        }
        SortedMap<String, String> more = new TreeMap<>(values);
        more.put(name.strip(), value);
        return new Defines(more);
    }

    public Defines with(Defines later) {
        SortedMap<String, String> both = new TreeMap<>(values);
        both.putAll(later.values);
        return new Defines(both);
    }

    public Map<String, String> values() {
        return values;
    }

    /** The words that give them again. */
    public List<String> asOptions() {
        List<String> words = new ArrayList<>();
        values.forEach((name, value) -> words.addAll(List.of("-D", name + "=" + value)));
        return words;
    }
}
