package dev.dagsh.simulator.search.explore;

/**
 * Some of the states from which a run can end. A new one takes the place of an old.
 *
 * <p>The threads of a pass share it, with no lock. A race can leave a slot with halves of two fingerprints, which match
 * another state no sooner than a whole one would.
 */
final class KnownExits {
    private final int mostWords;
    /** Two words a slot. Many passes never ask, so it stays this small until one does. */
    private volatile long[] words = {};

    KnownExits(long bytes) {
        mostWords = Integer.highestOneBit((int) Math.max(2, bytes / Long.BYTES));
    }

    boolean contains(Fingerprint state) {
        long[] slots = slots();
        int at = slotOf(state);
        return slots[at] == state.high && slots[at + 1] == state.low;
    }

    void add(Fingerprint state) {
        long[] slots = slots();
        int at = slotOf(state);
        slots[at] = state.high;
        slots[at + 1] = state.low;
    }

    private int slotOf(Fingerprint state) {
        return (int) state.high & (mostWords - 2);
    }

    private long[] slots() {
        long[] slots = words;
        return slots.length == 0 ? allocate() : slots;
    }

    private synchronized long[] allocate() {
        if (words.length == 0) {
            words = new long[mostWords];
        }
        return words;
    }
}
