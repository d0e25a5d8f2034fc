package dev.dagsh.shell.js.heap;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that only one actor can reach, as it was at one time. Two are equal if the actor would go on alike from both. */
public final class Locals {
    final List<Contents> saved;

    private final List<@Nullable Object> tokens;
    private final List<Heap.Pin> pins;
    private final int hash;

    Locals(Walk walk, List<Heap.Pin> pins) {
        saved = walk.saved;
        tokens = walk.tokens;
        this.pins = pins;
        hash = 31 * tokens.hashCode() + pins.hashCode();
    }

    public boolean holds(Object object) {
        return saved.stream().anyMatch(contents -> object.equals(contents.holder));
    }

    /** Whether the two differ at most in which outer objects they refer to. */
    public boolean resembles(Locals other) {
        boolean alike = tokens.size() == other.tokens.size();
        for (int i = 0; alike && i < tokens.size(); i++) {
            Object one = tokens.get(i);
            Object two = other.tokens.get(i);
            alike = Objects.equals(one, two) || (isOuter(one) && isOuter(two));
        }
        return alike;
    }

    private static boolean isOuter(@Nullable Object token) {
        return token instanceof Original || token instanceof Heap.Pin;
    }

    /** Roughly, how much memory it takes. */
    public long bytes() {
        return Heap.bytesOf(tokens, saved);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Locals locals && tokens.equals(locals.tokens) && pins.equals(locals.pins);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
