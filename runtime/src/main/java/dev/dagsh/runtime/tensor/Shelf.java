package dev.dagsh.runtime.tensor;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A plain list of entries: all that a buffer has while they are few, oldest first, or one cell of a grid. */
final class Shelf {
    /** Picks entries by their view and number. */
    interface Filter {
        boolean test(View view, int entry);
    }

    /** Up to this many entries, a scan is quicker than a search. */
    private static final int FEW = 8;

    private static final View[] NO_VIEWS = {};
    private static final int[] NO_ENTRIES = {};

    // Most shelves only ever hold one entry, so the first needs no arrays.
    private @Nullable View firstView;
    private int firstEntry;
    private View[] laterViews = NO_VIEWS;
    private int[] laterEntries = NO_ENTRIES;
    private int size;
    /** The least distance from first element to last of any entry that was {@linkplain #file filed}. */
    private long leastSpan = Long.MAX_VALUE;

    static Filter coveredBy(View view) {
        return (older, entry) -> Overlap.of(view, older) == Overlap.COVERED;
    }

    int size() {
        return size;
    }

    View view(int position) {
        return position == 0 ? Objects.requireNonNull(firstView) : laterViews[position - 1];
    }

    int entry(int position) {
        return position == 0 ? firstEntry : laterEntries[position - 1];
    }

    void add(View view, int entry) {
        if (size > laterViews.length) {
            laterViews = Arrays.copyOf(laterViews, size * 2);
            laterEntries = Arrays.copyOf(laterEntries, size * 2);
        }
        put(size++, view, entry);
    }

    /** Adds a box, and keeps all but the first entry in the order of their offsets. */
    void file(View view, int entry) {
        int position = size < 2 ? size : firstFrom(view.offset() + 1);
        leastSpan = Math.min(leastSpan, view.last() - view.offset());
        add(view, entry);
        if (position < size - 1) {
            move(position, position + 1, size - 1 - position);
            put(position, view, entry);
        }
    }

    /** Of filed boxes, only those that start within the view, and early enough to end in it, can be covered. */
    void removeCovered(View view, IntArrayList removed) {
        Filter covered = coveredBy(view);
        while (size > FEW && covered.test(view(0), firstEntry)) {
            removed.add(firstEntry);
            put(0, view(size - 1), entry(size - 1));
            size--;
        }
        if (size > FEW) {
            int from = firstFrom(view.offset());
            remove(from, Math.max(from, firstFrom(view.last() - leastSpan + 1)), covered, removed);
        } else {
            remove(covered, removed);
        }
    }

    /** The first position after 0 whose entry starts at or after the offset. */
    private int firstFrom(long offset) {
        int low = 1;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (view(middle).offset() < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void move(int from, int to, int count) {
        System.arraycopy(laterViews, from - 1, laterViews, to - 1, count);
        System.arraycopy(laterEntries, from - 1, laterEntries, to - 1, count);
    }

    private void put(int position, View view, int entry) {
        if (position == 0) {
            firstView = view;
            firstEntry = entry;
        } else {
            laterViews[position - 1] = view;
            laterEntries[position - 1] = entry;
        }
    }

    /** Appends the entries that {@code view} overlaps, newest first. */
    void lookup(View view, IntArrayList found) {
        for (int i = size - 1; i >= 0; i--) {
            if (Overlap.of(view, view(i)) != Overlap.NONE) {
                found.add(entry(i));
            }
        }
    }

    /** Removes the entries that pass the filter, and appends them. */
    void remove(Filter filter, IntArrayList removed) {
        remove(0, size, filter, removed);
    }

    private void remove(int from, int to, Filter filter, IntArrayList removed) {
        int kept = from;
        for (int i = from; i < to; i++) {
            if (filter.test(view(i), entry(i))) {
                removed.add(entry(i));
            } else {
                put(kept++, view(i), entry(i));
            }
        }
        if (kept < to && to < size) {
            move(to, kept, size - to);
        }
        size -= to - kept;
    }
}
