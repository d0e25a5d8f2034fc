package dev.dagsh.simulator.search.explore;

import org.jspecify.annotations.Nullable;

/**
 * Remembers the results of a computation over cells, as a decision tree. Which cell it reads next follows from the
 * values so far, so a result holds wherever those values recur, whatever the other cells hold.
 */
final class Memo<T> {
    static final int BYTES_PER_NODE = 40;

    private static final class Node<T> {
        final int address;
        final long value;
        final @Nullable T result;

        @Nullable
        Node<T> ifEqual;

        @Nullable
        Node<T> otherwise;

        Node(int address, long value, @Nullable T result) {
            this.address = address;
            this.value = value;
            this.result = result;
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

    boolean isEmpty() {
        return root == null;
    }

    void clear() {
        root = null;
    }

    /**
     * Adds a result that {@link #find} did not have.
     *
     * @param reads the cells that it depends on, in the order of their first use
     * @return how many nodes that took, or -1 if the same values have led to another order of reads before
     */
    int add(int[] reads, long[] cells, T result) {
        int known = 0;
        Node<T> last = null;
        for (Node<T> node = root; node != null; ) {
            if (known == reads.length || node.address != reads[known]) {
                return -1;
            }
            last = node;
            boolean equal = cells[node.address] == node.value;
            known += equal ? 1 : 0;
            node = equal ? node.ifEqual : node.otherwise;
        }
        Node<T> branch = new Node<>(0, 0, result);
        for (int i = reads.length - 1; i >= known; i--) {
            Node<T> test = new Node<>(reads[i], cells[reads[i]], null);
            test.ifEqual = branch;
            branch = test;
        }
        if (last == null) {
            root = branch;
        } else {
            last.otherwise = branch;
        }
        return reads.length - known + 1;
    }
}
