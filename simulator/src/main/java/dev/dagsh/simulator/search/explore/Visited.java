package dev.dagsh.simulator.search.explore;

import java.util.Arrays;

/**
 * The states that a breadth-first pass has met, each with its level. It keeps 96 bits of each fingerprint.
 *
 * <p>They lie in pages of one size, and a full page gives half of its states to a new one (extendible hashing). So growth
 * leaves no garbage, whose collection would stop every thread.
 *
 * <p>Threads share it. Most look-ups find their state, and take no lock: a race can only make one miss, and a miss is
 * tried again under the lock of its page.
 */
final class Visited {
    /** A slot takes 16 bytes, and over all pages 8 in 15 or more are full. */
    static final int BYTES_PER_STATE = 30;

    static final int NEW = -1;

    private static final int WORDS = 1 << 12;
    private static final int MOST_STATES = WORDS / 2 * 4 / 5;
    /** Enough pages that threads seldom want the same one. */
    private static final int FIRST_BITS = 5;

    private static final int KEY_BITS = 30;
    private static final long LEVEL = 0xFFFF_FFFFL;

    /** The states whose keys begin with the same bits. */
    private static final class Page {
        // Two words a slot, by open addressing. The second ends with the state's level plus one, so zero is free.
        final long[] words = new long[WORDS];
        int bits;
        int states;

        Page(int bits) {
            this.bits = bits;
        }

        /** As {@link Visited#add}. */
        int add(long first, long second) {
            int found = find(words, first, second);
            if (found >= 0) {
                return found;
            }
            words[~found] = first;
            words[~found + 1] = second;
            states++;
            return NEW;
        }

        /** Hands over the states whose keys have that bit. From a free slot on, the others can only move back. */
        void shareWith(Page upper, int bit) {
            int free = 0;
            while (words[free + 1] != 0) {
                free = after(free);
            }
            states = 0;
            for (int at = after(free); at != free; at = after(at)) {
                long second = words[at + 1];
                if (second != 0) {
                    words[at + 1] = 0;
                    ((keyOf(words[at]) & bit) == 0 ? this : upper).add(words[at], second);
                }
            }
        }
    }

    /** By the first bits of a key. A page of fewer bits than that is here several times. */
    private volatile Page[] pages = new Page[1 << FIRST_BITS];
    /** Their words. A look-up that went by way of the page would wait for the core that last locked it. */
    private volatile long[][] words = new long[1 << FIRST_BITS][];

    Visited() {
        Arrays.setAll(pages, index -> new Page(FIRST_BITS));
        Arrays.setAll(words, index -> pages[index].words);
    }

    /** Reads where the state would be. Several of these in a row wait for memory together, not one after another. */
    long prefetch(Fingerprint state) {
        return entryOf(words, state.high)[home(state.high)];
    }

    /** The level that the state has; or {@link #NEW}, and from now on it has the one given. */
    int add(Fingerprint state, int level) {
        int found = find(entryOf(words, state.high), state.high, state.low);
        return found >= 0 ? found : insert(state.high, (state.low & ~LEVEL) | (level + 1L));
    }

    /** The state's level, or else the complement of a free place for it. It reads a word once, as that may change. */
    private static int find(long[] slots, long high, long low) {
        int at = home(high);
        for (long second = slots[at + 1]; second != 0; second = slots[at + 1]) {
            if (slots[at] == high && ((second ^ low) & ~LEVEL) == 0) {
                return (int) second - 1;
            }
            at = after(at);
        }
        return ~at;
    }

    private int insert(long first, long second) {
        while (true) {
            Page page = entryOf(pages, first);
            synchronized (page) {
                // It may have been split while this thread waited for it.
                if (page == entryOf(pages, first)) {
                    int level = page.add(first, second);
                    if (page.states >= MOST_STATES) {
                        split(page, keyOf(first));
                    }
                    return level;
                }
            }
        }
    }

    private void split(Page lower, int key) {
        Page upper = new Page(++lower.bits);
        int bit = 1 << (KEY_BITS - lower.bits);
        synchronized (upper) {
            lower.shareWith(upper, bit);
            enter(upper, (key & -bit) | bit);
        }
    }

    private synchronized void enter(Page page, int firstKey) {
        if (pages.length < 1 << page.bits) {
            pages = doubled(pages);
            words = doubled(words);
        }
        int from = indexOf(firstKey, pages.length);
        int to = from + (pages.length >> page.bits);
        Arrays.fill(pages, from, to, page);
        Arrays.fill(words, from, to, page.words);
    }

    private static <T> T[] doubled(T[] entries) {
        T[] doubled = Arrays.copyOf(entries, 2 * entries.length);
        Arrays.setAll(doubled, index -> entries[index / 2]);
        return doubled;
    }

    private static <T> T entryOf(T[] entries, long high) {
        return entries[indexOf(keyOf(high), entries.length)];
    }

    private static int indexOf(int key, int entries) {
        return (int) (((long) key * entries) >>> KEY_BITS);
    }

    /** Low keys are twice as common as high ones. Were all alike, all pages would split at once, and stand 2/5 full. */
    private static int keyOf(long high) {
        long even = high >>> (Long.SIZE - KEY_BITS);
        return (int) ((2 * even + ((even * even) >>> KEY_BITS)) / 3);
    }

    private static int home(long high) {
        return (int) high & (WORDS - 2);
    }

    private static int after(int at) {
        return (at + 2) & (WORDS - 1);
    }
}
