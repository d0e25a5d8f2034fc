package dev.dagsh.simulator.search.explore;

import java.util.Arrays;

/**
 * The states that a breadth-first pass has met, each with its level. It keeps 96 bits of each fingerprint.
 *
 * <p>Threads share it. Most look-ups find their state, and take no lock: a race can only make one miss, and a miss is
 * tried again under the lock of its shard. Shards grow one at a time, so growth needs next to no spare memory.
 */
final class Visited {
    /** A slot takes 16 bytes, and at least 8 in 15 are full. */
    static final int BYTES_PER_STATE = 30;

    static final int NEW = -1;

    private static final int SHARD_BITS = 10;
    private static final long LEVEL = 0xFFFF_FFFFL;

    private static final class Shard {
        int size;
    }

    // Two words a slot, by open addressing. The second ends with the state's level plus one, so zero is free.
    private final long[][] words = new long[1 << SHARD_BITS][2 * 4];
    private final Shard[] shards = new Shard[1 << SHARD_BITS];

    Visited() {
        Arrays.setAll(shards, shard -> new Shard());
    }

    /** Reads where the state would be. Several of these in a row wait for memory together, not one after another. */
    long prefetch(Fingerprint state) {
        long[] slots = words[shardOf(state.high)];
        return slots[home(slots, state.high)];
    }

    /** The level that the state has; or {@link #NEW}, and from now on it has the one given. */
    int add(Fingerprint state, int level) {
        int shard = shardOf(state.high);
        long[] slots = words[shard];
        int at = home(slots, state.high);
        for (long second = slots[at + 1]; second != 0; second = slots[at + 1]) {
            if (slots[at] == state.high && ((second ^ state.low) & ~LEVEL) == 0) {
                return (int) second - 1;
            }
            at = at + 2 == slots.length ? 0 : at + 2;
        }
        return insert(shard, state.high, (state.low & ~LEVEL) | (level + 1L));
    }

    private int insert(int shard, long first, long second) {
        synchronized (shards[shard]) {
            long[] slots = words[shard];
            int at = slotOf(slots, first, second);
            if (slots[at + 1] != 0) {
                return (int) slots[at + 1] - 1;
            }
            slots[at] = first;
            slots[at + 1] = second;
            if (++shards[shard].size * 10L >= slots.length * 4L - 8) {
                words[shard] = grown(slots);
            }
            return NEW;
        }
    }

    private static long[] grown(long[] slots) {
        long[] larger = new long[slots.length + slots.length / 4 * 2];
        for (int from = 0; from < slots.length; from += 2) {
            if (slots[from + 1] != 0) {
                int to = slotOf(larger, slots[from], slots[from + 1]);
                larger[to] = slots[from];
                larger[to + 1] = slots[from + 1];
            }
        }
        return larger;
    }

    private static int slotOf(long[] slots, long first, long second) {
        int at = home(slots, first);
        while (slots[at + 1] != 0 && (slots[at] != first || ((slots[at + 1] ^ second) & ~LEVEL) != 0)) {
            at = at + 2 == slots.length ? 0 : at + 2;
        }
        return at;
    }

    private static int shardOf(long high) {
        return (int) (high >>> (Long.SIZE - SHARD_BITS));
    }

    private static int home(long[] slots, long high) {
        return (int) (((high & 0xFFFF_FFFFL) * (slots.length >>> 1)) >>> Integer.SIZE) << 1;
    }
}
