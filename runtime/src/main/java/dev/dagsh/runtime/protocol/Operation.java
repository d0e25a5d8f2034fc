package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Place;
import org.jspecify.annotations.Nullable;

/**
 * What an actor's code asks for next.
 *
 * @param cell empty for a kind that has none
 * @param expected what a {@code cas} compares with
 * @param text the condition of an {@code until} as it was written, or the sentence of a failed assertion
 * @param place null if nobody asked for it, or if no one line is to blame
 */
public record Operation(
        Kind kind,
        String cell,
        long value,
        long expected,
        String text,
        @Nullable Place place) {
    public enum Kind {
        LOAD,
        STORE,
        FENCE,
        UNTIL,
        CAS,
        EXCHANGE,
        ADD,
        OR,
        AND,
        LOCK,
        UNLOCK,
        /** The code has returned. */
        FINISH,
        /** The code has failed an assertion. */
        ASSERT;

        boolean hasCell() {
            return this != FENCE && this != FINISH && this != ASSERT;
        }
    }

    public static final Operation FINISH = new Operation(Kind.FINISH, "", 0, 0, "", null);

    static Operation failure(String sentence) {
        return new Operation(Kind.ASSERT, "", 0, 0, sentence, null);
    }

    boolean actsLike(Operation other) {
        return kind == other.kind && cell.equals(other.cell) && value == other.value && expected == other.expected;
    }

    /** Such as {@code store token (line 4)}. */
    String stepName() {
        return Spelling.of(kind) + (kind.hasCell() ? " " + cell : "") + where();
    }

    /** The same with its values: {@code store token 1 (line 4)}. */
    String inFull() {
        return switch (kind) {
            case STORE, EXCHANGE, ADD, OR, AND -> Spelling.of(kind) + " " + cell + " " + value + where();
            case CAS -> "cas " + cell + " " + expected + " " + value + where();
            case ASSERT -> "a failed assertion";
            case FINISH -> "its end";
            default -> stepName();
        };
    }

    String where() {
        return place == null ? "" : " (" + place.brief() + ")";
    }

    /** The message, led by the file and line. */
    String placed(String message) {
        return place == null ? message : place + ": " + message;
    }
}
