package dev.dagsh.simulator.search.explore;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the results of a computation over cells, as a decision tree. Which cell it reads next follows from the
 * values so far, so a result holds wherever those values recur, whatever the other cells hold.
 *
 * <p>Threads look results up with no lock. All that a node needs is final, so a race can only make one miss a result.
 */
final class Memo<T> {
    private static final int BYTES_PER_NODE = 48;

    /** Either a result, or a cell to read, with a child for each value that it has been seen to hold. */
    private static final class Node<T> {
        /** The value of its parent's cell that leads here. */
        final long value;

        final @Nullable T result;
        final int address;
        final @Nullable Node<T> firstChild;

        /** The other children, by open addressing. At least half of the slots are free. */
        private @Nullable Node<T> @Nullable [] others;

        private int count;

        Node(long value, @Nullable T result, int address, @Nullable Node<T> firstChild) {
            this.value = value;
            this.result = result;
            this.address = address;
            this.firstChild = firstChild;
        }

        @Nullable
        Node<T> child(long held) {
            if (firstChild != null && firstChild.value == held) {
                return firstChild;
            }
            @Nullable Node<T>[] slots = others;
            if (slots == null) {
                return null;
            }
            for (int slot = home(held); ; slot++) {
                Node<T> child = slots[slot & (slots.length - 1)];
                if (child == null || child.value == held) {
                    return child;
                }
            }
        }

        @SuppressWarnings({"unchecked", "rawtypes"}) // Java cannot make an array of a generic type.
        void adopt(Node<T> child) {
            @Nullable Node<T>[] slots = others;
            count++;
            if (slots == null || 2 * count > slots.length) {
                @Nullable Node<T>[] larger = new Node[slots == null ? 4 : 2 * slots.length];
                for (int slot = 0; slots != null && slot < slots.length; slot++) {
                    put(larger, slots[slot]);
                }
                slots = larger;
            }
            put(slots, child);
            others = slots;
        }

        private void put(@Nullable Node<T>[] slots, @Nullable Node<T> child) {
            if (child != null) {
                int slot = home(child.value);
                while (slots[slot & (slots.length - 1)] != null) {
                    slot++;
                }
                slots[slot & (slots.length - 1)] = child;
            }
        }

        private static int home(long value) {
            return (int) ((value * 0x9E3779B97F4A7C15L) >>> 40);
        }
    }

    /** Holds memos to a size. They only save time, so all are emptied whenever they have grown to it. */
    static final class Cache {
        private final long mostBytes;
        private final List<Memo<?>> filled = new ArrayList<>();
        private long bytes;

        Cache(long mostBytes) {
            this.mostBytes = mostBytes;
        }

        /**
         * Adds a result that {@link #find} did not have.
         *
         * @param reads the cells that it depends on, in the order of their first use
         * @return false if the same values have led to another order of reads before
         */
        synchronized <T> boolean add(Memo<T> memo, int[] reads, long[] cells, T result, long resultBytes) {
            if (bytes > mostBytes) {
                filled.forEach(each -> each.root = null);
                filled.clear();
                bytes = 0;
            }
            if (memo.root == null) {
                filled.add(memo);
            }
            int nodes = memo.add(reads, cells, result);
            bytes += resultBytes + (long) nodes * BYTES_PER_NODE;
            return nodes >= 0;
        }
    }

    private @Nullable Node<T> root;

    @Nullable
    T find(long[] cells) {
        Node<T> node = root;
        while (node != null && node.result == null) {
            node = node.child(cells[node.address]);
        }
        return node == null ? null : node.result;
    }

    /** Returns how many nodes it took, or -1. */
    private int add(int[] reads, long[] cells, T result) {
        int known = 0;
        Node<T> last = null;
        for (Node<T> node = root; node != null; node = node.child(cells[reads[known++]])) {
            if (node.result != null) {
                // Another thread was quicker.
                return known == reads.length ? 0 : -1;
            }
            if (known == reads.length || node.address != reads[known]) {
                return -1;
            }
            last = node;
        }
        Node<T> branch = new Node<>(valueBefore(reads.length, reads, cells), result, 0, null);
        for (int i = reads.length - 1; i >= known; i--) {
            branch = new Node<>(valueBefore(i, reads, cells), null, reads[i], branch);
        }
        if (last == null) {
            root = branch;
        } else {
            last.adopt(branch);
        }
        return reads.length - known + 1;
    }

    private static long valueBefore(int depth, int[] reads, long[] cells) {
        return depth == 0 ? 0 : cells[reads[depth - 1]];
    }
}
