package dev.dagsh.simulator.search.explore;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Counts what a search uses, reports its progress, and stops it at a limit or an interrupt. Threads share it. */
final class Budget {
    /** More bytes than any limit allows. */
    static final long TOO_MUCH = Long.MAX_VALUE / 4;

    private static final int STATES_PER_REPORT = 1 << 8;
    /** A search has at most this many caches. They are charged in full, so that how they fill decides nothing. */
    private static final int CACHES = 4;

    private static final long LARGEST_CACHE = 48L << 20;

    /** Ends the search from wherever it stands. */
    static final class Spent extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final Cut cut;

        Spent(Cut cut) {
            super(null, null, false, false);
            this.cut = cut;
        }
    }

    /** The size of each cache. */
    final long cacheBytes;

    private final long maxBytes;
    private final LongConsumer progress;
    private final LongSupplier modelBytes;
    private final Thread caller = Thread.currentThread();
    private final AtomicLong states = new AtomicLong();
    private final AtomicLong tableBytes = new AtomicLong();
    private final AtomicLong atlasBytes = new AtomicLong();
    private long maxStates;
    private volatile boolean halted;

    /** @param modelBytes what the model has come to hold by being run */
    Budget(Limits limits, LongConsumer progress, LongSupplier modelBytes) {
        this.progress = progress;
        this.modelBytes = modelBytes;
        maxStates = limits.maxStates();
        long all = Math.min(limits.maxBytes(), Runtime.getRuntime().maxMemory() / 3 * 2);
        cacheBytes = Math.min(LARGEST_CACHE, all / CACHES / 6);
        maxBytes = all - CACHES * cacheBytes;
    }

    long states() {
        return Math.min(states.get(), maxStates);
    }

    /** Counts on from there, as when a search starts over. */
    void setStates(long count) {
        states.set(count);
    }

    void setMaxStates(long most) {
        maxStates = most;
    }

    void countStates(int more) {
        long count = states.addAndGet(more);
        if (count > maxStates) {
            throw new Spent(Cut.MAX_STATES);
        }
        if (count / STATES_PER_REPORT != (count - more) / STATES_PER_REPORT) {
            checkIn();
        }
    }

    /** For work that may go on for long between two states. */
    void checkIn() {
        if (halted) {
            throw new Spent(Cut.INTERRUPTED);
        }
        if (Thread.currentThread().equals(caller)) {
            progress.accept(states());
            if (caller.isInterrupted()) {
                throw new Spent(Cut.INTERRUPTED);
            }
        }
        take(0);
    }

    /** While halted, every thread stops at its next check. */
    void setHalted(boolean halt) {
        halted = halt;
    }

    /** For the tables of one pass. */
    void take(long more) {
        if (tableBytes.addAndGet(more) + atlasBytes.get() + modelBytes.getAsLong() > maxBytes) {
            throw new Spent(Cut.MAX_MEMORY);
        }
    }

    void giveBack(long fewer) {
        tableBytes.addAndGet(-fewer);
    }

    void takeForAtlas(long more) {
        atlasBytes.addAndGet(more);
        take(0);
    }

    /** The tables of the pass before have been dropped. */
    void dropTables() {
        tableBytes.set(0);
    }

    /** So has its atlas. */
    void dropAll() {
        dropTables();
        atlasBytes.set(0);
    }
}
