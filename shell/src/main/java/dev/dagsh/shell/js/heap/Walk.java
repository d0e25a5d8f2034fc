package dev.dagsh.shell.js.heap;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Saves all that can be reached from some values, and writes it as one list of tokens. A holder is written as the
 * number of its first appearance, so the list is the same for any two graphs of one shape.
 */
final class Walk {
    final List<@Nullable Object> tokens = new ArrayList<>();
    final List<Contents> saved = new ArrayList<>();

    private final Encoding encoding;
    private final Function<Object, @Nullable Object> boundary;
    private final List<Object> holders = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

    /** @param boundary gives the token for a holder where the walk stops, and else null */
    Walk(Encoding encoding, Function<Object, @Nullable Object> boundary) {
        this.encoding = encoding;
        this.boundary = boundary;
    }

    /** Writes these tokens, and then all that they lead to. */
    void add(List<? extends @Nullable Object> values) {
        write(values);
        while (saved.size() < holders.size()) {
            Object holder = holders.get(saved.size());
            write(encoding.of(holder));
            saved.add(Contents.of(holder));
        }
    }

    boolean holds(Object holder) {
        return numbers.containsKey(holder);
    }

    private void write(List<? extends @Nullable Object> values) {
        for (Object value : values) {
            tokens.add(value != null && Encoding.isHolder(value) ? tokenFor(value) : value);
        }
    }

    private Object tokenFor(Object holder) {
        Object token = numbers.get(holder);
        token = token == null ? boundary.apply(holder) : token;
        if (token == null) {
            token = holders.size();
            numbers.put(holder, holders.size());
            holders.add(holder);
        }
        return token;
    }
}
