package dev.dagsh.simulator.search.explore;

import java.util.Arrays;

/** Numbers the states in the order that they are met. It keeps 96 bits of each fingerprint, and nothing else. */
final class StateTable {
    private static final long NUMBER = 0xFFFF_FFFFL;
    private static final int FIRST_WORDS = 1 << 6;
    private static final int MOST_WORDS = 1 << 30;

    private final Budget budget;
    // Two words a slot, by open addressing. The second ends with the state's number plus one, so zero is free.
    private long[] words = new long[FIRST_WORDS];
    private int size;
    private long bytes;

    StateTable(Budget budget) {
        this.budget = budget;
    }

    int size() {
        return size;
    }

    /** The state's number. A new state gets the {@link #size} from before. */
    int numberOf(Fingerprint state) {
        int at = slot(words, state.high, state.low);
        if (words[at + 1] != 0) {
            return (int) words[at + 1] - 1;
        }
        words[at] = state.high;
        words[at + 1] = (state.low & ~NUMBER) | ++size;
        if (size > words.length / 8 * 3) {
            grow();
        }
        return size - 1;
    }

    private static int slot(long[] words, long high, long low) {
        int mask = words.length - 2;
        int at = (int) high & mask;
        while (words[at + 1] != 0 && (words[at] != high || ((words[at + 1] ^ low) & ~NUMBER) != 0)) {
            at = (at + 2) & mask;
        }
        return at;
    }

    private void grow() {
        long largerBytes = 2L * Long.BYTES * words.length;
        budget.take(words.length == MOST_WORDS ? Budget.TOO_MUCH : largerBytes);
        long[] larger = new long[2 * words.length];
        for (int from = 0; from < words.length; from += 2) {
            if (words[from + 1] != 0) {
                int to = slot(larger, words[from], words[from + 1]);
                larger[to] = words[from];
                larger[to + 1] = words[from + 1];
            }
        }
        words = larger;
        budget.giveBack(bytes);
        bytes = largerBytes;
    }

    /** Forgets every state, and gives back to the budget what it has grown by. */
    void clear() {
        if (bytes == 0) {
            Arrays.fill(words, 0);
        } else {
            words = new long[FIRST_WORDS];
            budget.giveBack(bytes);
            bytes = 0;
        }
        size = 0;
    }
}
