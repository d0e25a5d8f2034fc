package dev.dagsh.simulator.run;

import dev.dagsh.runtime.input.BadInputException;
import java.time.Duration;

/** What the steps of a timed run cost. By default they cost nothing. Closing it detaches it from the model. */
public interface Prices extends AutoCloseable {
    Prices FREE = new Prices() {};

    long END_OF_TIME_NANOS = Duration.ofDays(36_500).toNanos();

    /** A model whose steps take time. */
    interface Source {
        /**
         * What such a model is reset to for a timed run: its first starting state, in which it also keeps the real order
         * of things whose order only time can tell. A schedule holds it, so that the run replays without a clock.
         */
        int TIMED_START = -1;

        /** Begins to follow a run. */
        Prices newPrices();
    }

    /** The sum, unless the run would last too long to be counted. */
    static long after(long time, long nanos) {
        if (nanos > END_OF_TIME_NANOS - time) {
            throw new BadInputException("the run is past the limit of 100 years; look at the tasks' durations");
        }
        return time + nanos;
    }

    /** When an actor that slept sees a change made at that time. */
    default long wakesAt(int sleeper, long changedAt) {
        return changedAt;
    }

    /** The time before which the actor takes no step, awake or not. */
    default long notBefore(int waiter) {
        return 0;
    }

    default void beginStep(int stepping, long time) {}

    /** How long the step took. */
    default long endStep() {
        return 0;
    }

    /** For how long the last step keeps a thread of the runtime from other work. */
    default long occupancyNanos() {
        return 0;
    }

    /** From the first block's start to the last one's end. */
    default long spanNanos() {
        return 0;
    }

    @Override
    default void close() {}
}
