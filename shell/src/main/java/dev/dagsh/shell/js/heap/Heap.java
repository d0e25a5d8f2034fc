package dev.dagsh.shell.js.heap;

import com.oracle.truffle.js.runtime.JSRealm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The states that a script's objects go through as runs call its functions, from one clean state on. Any of them can
 * be put back, into the very same objects. A state is an <i>outer</i> part, which is numbered, and each actor's
 * {@link Locals}. The context must be entered for every call.
 */
public final class Heap {
    /**
     * Stands for an object that an actor and the outer state have both held. From then on it is part of the outer
     * state, and is told from its look-alikes, so that no two parts of one state can save it differently.
     */
    static final class Pin {
        final Object holder;

        Pin(Object holder) {
            this.holder = holder;
        }
    }

    /** @param made the holders that runs have made, and that the changes or the pins lead to */
    private record Outer(List<Change> changes, List<Contents> made, List<Pin> pins, Map<String, Object> variables) {}

    private static final int BYTES_PER_TOKEN = 24;
    private static final int BYTES_PER_HOLDER = 160;

    private final JSRealm realm = JSRealm.get(null);
    private final Encoding encoding = new Encoding();
    private final Originals originals;
    private final IdentityHashMap<Object, List<Original>> reaches = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Pin> pins = new IdentityHashMap<>();
    private final List<Outer> states = new ArrayList<>();
    private final Map<List<@Nullable Object>, Integer> numbers = new HashMap<>();
    private final SortedSet<String> written = new TreeSet<>();
    private int current;
    /** What the call in hand can change, beside what all calls can. */
    private List<Original> watched = List.of();

    private final AtomicLong bytes = new AtomicLong();

    /** Takes the present state as the clean one, which is number 0. */
    Heap() {
        originals = new Originals(realm, encoding);
        states.add(new Outer(List.of(), List.of(), List.of(), Map.of()));
        numbers.put(List.of(), 0);
    }

    /** Puts an outer state in place, for a call of code that has nothing but the globals and that value to go on. */
    public void enter(Object root, int outer) {
        leave();
        watched = reaches.computeIfAbsent(root, originals::include);
        states.get(outer).changes.forEach(change -> change.to().restore());
        states.get(outer).made.forEach(Contents::restore);
        current = outer;
        // RegExp.$1 and the like are the one state that no object holds.
        realm.invalidateStaticRegexResult();
    }

    public void restore(Locals locals) {
        locals.saved.forEach(Contents::restore);
    }

    /** Goes back to the clean state, from one that has been saved. */
    void leave() {
        states.get(current).changes.forEach(change -> change.from().restore());
        current = 0;
    }

    /** Goes back to the clean state, after a call that has thrown. */
    public void abandon() {
        sinceClean().forEach(change -> change.from().restore());
        current = 0;
    }

    /** After a call: the number of the outer state that it has left. */
    public int saveOuter() {
        List<Change> changes = changes();
        List<Pin> kept = states.get(current).pins;
        return number(changes, kept, walk(changes, kept));
    }

    /**
     * After a call of an actor: saves both the outer state, which {@link #outer} then gives, and the actor's own.
     *
     * @param before its locals as the call began
     * @param roots all that it will go on from
     */
    public Locals save(@Nullable Locals before, List<Object> roots) {
        List<Change> changes = changes();
        Set<Object> wereOuter = holdersOf(states.get(current).made);
        List<Pin> kept = new ArrayList<>(states.get(current).pins);
        while (true) {
            int known = kept.size();
            Walk outer = walk(changes, kept);
            if (before != null && !outer.saved.isEmpty()) {
                before.saved.stream().filter(old -> outer.holds(old.holder)).forEach(old -> pin(old.holder, kept));
            }
            Walk own = new Walk(
                    encoding,
                    holder -> outer.holds(holder) || wereOuter.contains(holder)
                            ? pin(holder, kept)
                            : originals.of(holder));
            own.add(roots.stream().map(Encoding::token).toList());
            if (kept.size() == known) {
                number(changes, kept, outer);
                return new Locals(own, kept);
            }
        }
    }

    public int outer() {
        return current;
    }

    private Pin pin(Object holder, List<Pin> kept) {
        Pin pin = pins.computeIfAbsent(holder, Pin::new);
        if (!kept.contains(pin)) {
            kept.add(pin);
        }
        return pin;
    }

    private static Set<Object> holdersOf(List<Contents> saved) {
        Set<Object> holders = Collections.newSetFromMap(new IdentityHashMap<>(saved.size()));
        saved.forEach(contents -> holders.add(contents.holder));
        return holders;
    }

    /** In the clean state no function can reach another's closure; once anything has changed, it might. */
    private List<Change> changes() {
        List<Change> changes = new ArrayList<>();
        if (current == 0) {
            addChanges(originals.common(), changes);
            addChanges(watched.stream().filter(original -> !original.isCommon).toList(), changes);
            changes.sort((one, other) -> one.original().number - other.original().number);
        } else {
            addChanges(originals.all(), changes);
        }
        return changes;
    }

    private void addChanges(List<Original> candidates, List<Change> changes) {
        for (int i = 0; i < candidates.size(); i++) {
            Original original = candidates.get(i);
            if (original.clean.isCurrent()) {
                continue;
            }
            List<@Nullable Object> tokens = encoding.of(original.holder);
            if (original.isVisible() && isSame(tokens, original.tokens)) {
                original.clean.restore();
            } else {
                changes.add(new Change(original, original.clean, Contents.of(original.holder)));
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Some holders have an equals of their own, which looks inside.
    private static boolean isSame(List<@Nullable Object> tokens, List<@Nullable Object> others) {
        boolean same = tokens.size() == others.size();
        for (int i = 0; same && i < tokens.size(); i++) {
            Object token = tokens.get(i);
            same = token == others.get(i)
                    || (token != null && !Encoding.isHolder(token) && token.equals(others.get(i)));
        }
        return same;
    }

    private Walk walk(List<Change> changes, List<Pin> kept) {
        Walk walk = new Walk(encoding, originals::of);
        for (Change change : changes) {
            walk.tokens.add(change.original());
            walk.add(encoding.of(change.original().holder));
        }
        for (Pin pin : kept) {
            walk.add(List.of(pin, pin.holder));
        }
        return walk;
    }

    private int number(List<Change> changes, List<Pin> kept, Walk walk) {
        current = numbers.computeIfAbsent(walk.tokens, unused -> states.size());
        if (current == states.size()) {
            Map<String, Object> variables = new TreeMap<>();
            changes.forEach(change -> change.name(variables));
            written.addAll(variables.keySet());
            states.add(new Outer(changes, walk.saved, kept, variables));
            bytes.addAndGet(bytesOf(walk.tokens, walk.saved) + (changes.size() + 1L) * BYTES_PER_HOLDER);
        }
        return current;
    }

    static long bytesOf(List<@Nullable Object> tokens, List<Contents> saved) {
        long bytes = (long) saved.size() * BYTES_PER_HOLDER;
        for (Object token : tokens) {
            bytes += BYTES_PER_TOKEN + Encoding.extraBytes(token);
        }
        return bytes;
    }

    /** Roughly, how much memory the outer states take. Any thread may ask. */
    public long bytes() {
        return bytes.get();
    }

    /** The names of the outer variables that any call has written. */
    public List<String> written() {
        return List.copyOf(written);
    }

    /** The names of those whose values may differ between two outer states. */
    public List<String> difference(int outer, int other) {
        Map<Object, Object> one = Map.copyOf(states.get(outer).variables);
        return Variables.differing(one, Map.copyOf(states.get(other).variables)).stream()
                .map(String::valueOf)
                .sorted()
                .toList();
    }

    /** How an outer state differs from the clean one. What its changes lead to is put back as it was. */
    List<Change> changesOf(int outer) {
        states.get(outer).made.forEach(Contents::restore);
        return states.get(outer).changes;
    }

    /** How the present differs from the clean state, bit for bit. */
    List<Change> sinceClean() {
        List<Change> changes = new ArrayList<>();
        for (Original original : originals.all()) {
            if (!original.clean.isCurrent()) {
                changes.add(new Change(original, original.clean, Contents.of(original.holder)));
            }
        }
        return changes;
    }
}
