package dev.dagsh.runtime.protocol;

import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A protocol's actors and conditions, as functions: equal calls give equal results, in any order and on any thread.
 * All that the code can reach but an actor's own variables is its <i>outer state</i>, which goes in and out as a number.
 */
public interface Code {
    /** The outer state before any of the code has run. */
    int CLEAN = 0;

    /** An actor's own variables, stopped at an operation. Equal states are one object. */
    interface Stop {
        Operation next();

        /** Whether the two differ at most in which outer objects they refer to. */
        boolean resembles(Stop other);
    }

    /** Where a call has left an actor. It has not {@code passed} if the test of an {@code until} refused the value. */
    record Turn(Stop stop, int outer, boolean passed) {}

    /** What a condition says: {@code broken} is why it does not hold, as a sentence, or empty if it does. */
    record Answer(String broken, int outer) {
        boolean holds() {
            return broken.isEmpty();
        }
    }

    /** A question about a protocol's cells. */
    interface Condition {
        /**
         * Asks it of the cells as they stand.
         *
         * @param ends where each actor has ended; empty before the end
         * @param cells gives a cell's value by its number
         */
        Answer ask(int outer, List<Stop> ends, IntToLongFunction cells);

        /** Whether the script wants to see each call, as it does of one that gathers outcomes. */
        boolean keepsCount();
    }

    /** Runs an actor up to its first operation. */
    Turn start(int actor, int outer);

    /**
     * Gives an actor the result of its operation, and runs it up to the next.
     *
     * @param result the value read, or for a {@code cas} 1 if it stored and else 0
     */
    Turn resume(Stop from, int outer, long result);

    /** As {@link #start}, for a case that no run may have: null if the code throws, and nothing is printed. */
    @Nullable
    Turn tryToStart(int actor, int outer);

    /** As {@link #resume}, in the manner of {@link #tryToStart}. */
    @Nullable
    Turn tryToResume(Stop from, int outer, long result);

    /** The outer variables that differ between two outer states, in words; if none does, all that are written. */
    String difference(int outer, int other);

    /** Tells the code which outer state the latest run has come to, for its script to see afterwards. */
    void reach(int outer);

    /** The outer variables that the code has been seen to write, in words; empty if there are none. */
    String written();

    /** Roughly, how much memory its stops and outer states take. */
    long bytes();

    /** Tells the user, once. */
    void warn(String message);
}
