package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Place;
import org.jspecify.annotations.Nullable;

/**
 * What an actor's code asks for next.
 *
 * @param cell its number, or {@link #NO_CELL}
 * @param name the cell's
 * @param value what is stored or added; for a {@code choose}, how many outcomes it has
 * @param expected what a {@code cas} compares with
 * @param order null if the code gave none
 * @param failureOrder that of a {@code cas} that fails; null if the code gave none
 * @param text the test of an {@code until} as it was written, or the sentence of a failed assertion
 * @param place null if no one line is to blame
 */
public record Operation(
        Kind kind,
        int cell,
        String name,
        long value,
        long expected,
        @Nullable Order order,
        @Nullable Order failureOrder,
        String text,
        @Nullable Place place) {
    public enum Kind {
        LOAD,
        STORE,
        FENCE,
        UNTIL,
        CAS,
        CAS_WEAK,
        EXCHANGE,
        ADD,
        OR,
        AND,
        LOCK,
        UNLOCK,
        CHOOSE,
        /** The code has returned. */
        FINISH,
        /** The code has failed an assertion. */
        ASSERT;

        public boolean hasCell() {
            return this != FENCE && this != CHOOSE && this != FINISH && this != ASSERT;
        }
    }

    public static final int NO_CELL = -1;
    public static final Operation FINISH = new Operation(Kind.FINISH, NO_CELL, "", 0, 0, null, null, "", null);

    public static Operation failure(String sentence) {
        return new Operation(Kind.ASSERT, NO_CELL, "", 0, 0, null, null, sentence, null);
    }

    boolean actsLike(Operation other) {
        return kind == other.kind
                && cell == other.cell
                && value == other.value
                && expected == other.expected
                && order == other.order
                && failureOrder == other.failureOrder;
    }

    boolean compares() {
        return kind == Kind.CAS || kind == Kind.CAS_WEAK;
    }

    /** What this read-modify-write stores, if it does, in a cell that holds {@code old}. */
    long applyTo(long old) {
        long result = switch (kind) {
            case ADD -> old + value;
            case OR -> old | value;
            case AND -> old & value;
            default -> value;
        };
        if (Math.abs(result) > Protocol.MAX_VALUE) {
            throw new BadInputException(placed(Spelling.of(kind) + " would make " + name + " " + result
                    + ", but a cell holds less than 2^53 either way"));
        }
        return result;
    }

    /** Such as {@code store token (line 4)}, or {@code store token release (line 4)}. */
    String stepName() {
        return Spelling.of(kind) + (kind.hasCell() ? " " + name : "") + (order == null ? "" : " " + order) + where();
    }

    String where() {
        return place == null ? "" : " (" + place.brief() + ")";
    }

    /** The message, led by the file and line. */
    String placed(String message) {
        return place == null ? message : place + ": " + message;
    }
}
