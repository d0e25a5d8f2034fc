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
    private static final int BYTES_PER_NODE = 40;

    private static final class Node<T> {
        final int address;
        final long value;
        final @Nullable Node<T> ifEqual;
        final @Nullable T result;

        @Nullable
        Node<T> otherwise;

        Node(int address, long value, @Nullable Node<T> ifEqual, @Nullable T result) {
            this.address = address;
            this.value = value;
            this.ifEqual = ifEqual;
            this.result = result;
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
            node = cells[node.address] == node.value ? node.ifEqual : node.otherwise;
        }
        return node == null ? null : node.result;
    }

    /** Returns how many nodes it took, or -1. */
    private int add(int[] reads, long[] cells, T result) {
        int known = 0;
        Node<T> last = null;
        for (Node<T> node = root; node != null; ) {
            if (node.result != null) {
                // Another thread was quicker.
                return known == reads.length ? 0 : -1;
            }
            if (known == reads.length || node.address != reads[known]) {
                return -1;
            }
            last = node;
            boolean equal = cells[node.address] == node.value;
            known += equal ? 1 : 0;
            node = equal ? node.ifEqual : node.otherwise;
        }
        Node<T> branch = new Node<>(0, 0, null, result);
        for (int i = reads.length - 1; i >= known; i--) {
            branch = new Node<>(reads[i], cells[reads[i]], branch, null);
        }
        if (last == null) {
            root = branch;
        } else {
            last.otherwise = branch;
        }
        return reads.length - known + 1;
    }
}
