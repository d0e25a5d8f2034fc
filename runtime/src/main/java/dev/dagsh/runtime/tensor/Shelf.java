package dev.dagsh.runtime.tensor;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** A plain list of entries, oldest first: all that a buffer has while they are few, or one cell of a grid. */
final class Shelf {
    /** Picks entries by their view and number. */
    interface Filter {
        boolean test(View view, int entry);
    }

    private View[] views = new View[1];
    private int[] entries = new int[1];
    private int size;

    static Filter coveredBy(View view) {
        return (older, entry) -> Overlap.of(view, older) == Overlap.COVERED;
    }

    int size() {
        return size;
    }

    View view(int position) {
        return views[position];
    }

    int entry(int position) {
        return entries[position];
    }

    void add(View view, int entry) {
        if (size == views.length) {
            views = Arrays.copyOf(views, size * 2);
            entries = Arrays.copyOf(entries, size * 2);
        }
        views[size] = view;
        entries[size++] = entry;
    }

    /** Appends the entries that {@code view} overlaps, newest first. */
    void lookup(View view, IntArrayList found) {
        for (int i = size - 1; i >= 0; i--) {
            if (Overlap.of(view, views[i]) != Overlap.NONE) {
                found.add(entries[i]);
            }
        }
    }

    /** Removes the entries that pass the filter, and appends them. */
    void remove(Filter filter, IntArrayList removed) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (filter.test(views[i], entries[i])) {
                removed.add(entries[i]);
            } else {
                views[kept] = views[i];
                entries[kept++] = entries[i];
            }
        }
        size = kept;
    }
}
