package dev.dagsh.runtime.capacity;

/**
 * Where the next allocation goes in a ring's circular heap. The top never catches up with the tail, so top = tail
 * always means empty.
 *
 * @param restarts false under {@code empty-heap-refuses}
 * @param keepsGap false under {@code full-heap-looks-empty}
 */
public record Heap(long size, boolean restarts, boolean keepsGap) {
    public static final long NO_ROOM = -1;
    /** The heap is empty, but the request fits on neither side of the top: top and tail both go back to 0. */
    public static final long RESTART = -2;

    /** The offset for that many bytes, {@link #RESTART} or {@link #NO_ROOM}. */
    public long place(long top, long tail, long bytes) {
        if (bytes == 0) {
            return top;
        }
        if (top < tail) {
            return tail - top > bytes || (!keepsGap && tail - top == bytes) ? top : NO_ROOM;
        }
        if (size - top >= bytes) {
            return top;
        }
        if (tail > bytes) {
            return 0;
        }
        return restarts && top == tail && bytes <= size ? RESTART : NO_ROOM;
    }
}
