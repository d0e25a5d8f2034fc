package dev.dagsh.simulator.search.explore;

import java.util.function.LongConsumer;

/** Counts what a search uses, reports its progress, and stops it at a limit or an interrupt. */
final class Budget {
    /** More bytes than any limit allows. */
    static final long TOO_MUCH = Long.MAX_VALUE / 2;

    private static final int STATES_PER_REPORT = 1 << 8;

    /** Ends the search from wherever it stands. */
    static final class Spent extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final Cut cut;

        Spent(Cut cut) {
            super(null, null, false, false);
            this.cut = cut;
        }
    }

    private final long maxStates;
    private final long maxBytes;
    private final LongConsumer progress;
    private long states;
    private long bytes;

    Budget(Limits limits, LongConsumer progress) {
        this.progress = progress;
        maxStates = limits.maxStates();
        maxBytes = Math.min(limits.maxBytes(), Runtime.getRuntime().maxMemory() / 3 * 2);
    }

    long states() {
        return states;
    }

    void countState() {
        if (states == maxStates) {
            throw new Spent(Cut.MAX_STATES);
        }
        if (++states % STATES_PER_REPORT == 0) {
            checkIn();
        }
    }

    /** For work that may go on for long between two states. */
    void checkIn() {
        progress.accept(states);
        if (Thread.currentThread().isInterrupted()) {
            throw new Spent(Cut.INTERRUPTED);
        }
    }

    void take(long more) {
        bytes += more;
        if (bytes > maxBytes) {
            throw new Spent(Cut.MAX_MEMORY);
        }
    }

    void giveBack(long fewer) {
        bytes -= fewer;
    }

    /** The tables of the search before have been dropped. */
    void giveBackAll() {
        bytes = 0;
    }
}
