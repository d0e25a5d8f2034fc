package dev.dagsh.runtime.tensor;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A plain list of entries, oldest first: all that a buffer has while they are few, or one cell of a grid. */
final class Shelf {
    /** Picks entries by their view and number. */
    interface Filter {
        boolean test(View view, int entry);
    }

    private static final View[] NO_VIEWS = {};
    private static final int[] NO_ENTRIES = {};

    // Most shelves only ever hold one entry, so the first needs no arrays.
    private @Nullable View firstView;
    private int firstEntry;
    private View[] laterViews = NO_VIEWS;
    private int[] laterEntries = NO_ENTRIES;
    private int size;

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
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (filter.test(view(i), entry(i))) {
                removed.add(entry(i));
            } else {
                put(kept++, view(i), entry(i));
            }
        }
        size = kept;
    }
}
