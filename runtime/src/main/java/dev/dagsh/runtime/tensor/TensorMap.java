package dev.dagsh.runtime.tensor;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Who last wrote which view. The caller numbers buffers densely from 0 (the <em>key</em>), and entries in the order
 * of their insertion. Each operation puts the entries that it found in a list of the caller's, newest first: exactly
 * those that a scan of the buffer's entries with {@link Overlap} would find. Not thread-safe.
 */
public final class TensorMap {
    /** Up to this many entries of a buffer, a scan is quicker than an index. */
    private static final int SCAN_LIMIT = 8;

    /** One buffer's entries: on a shelf while they are few, and otherwise in grids. */
    private static final class Buffer {
        final Shelf few = new Shelf();
        final List<Grid> grids = new ArrayList<>(0);

        void index(View view, int entry) {
            for (Grid grid : grids) {
                if (grid.accepts(view)) {
                    grid.add(view, entry);
                    return;
                }
            }
            Grid grid = new Grid(view);
            grid.add(view, entry);
            grids.add(grid);
        }
    }

    private final List<Buffer> buffers = new ArrayList<>();

    public void insert(int key, View view, int entry) {
        Buffer buffer = buffer(key);
        if (buffer.grids.isEmpty() && buffer.few.size() < SCAN_LIMIT) {
            buffer.few.add(view, entry);
            return;
        }
        if (buffer.few.size() > 0) {
            for (int i = 0; i < buffer.few.size(); i++) {
                buffer.index(buffer.few.view(i), buffer.few.entry(i));
            }
            buffer.few.remove((anyView, anyEntry) -> true, new IntArrayList());
        }
        buffer.index(view, entry);
    }

    /** Finds the entries that the view overlaps. */
    public void lookup(int key, View view, IntArrayList found) {
        Buffer buffer = buffer(key);
        found.clear();
        if (buffer.grids.isEmpty()) {
            buffer.few.lookup(view, found);
            return;
        }
        for (Grid grid : buffer.grids) {
            grid.lookup(view, found);
        }
        sortNewestFirst(found);
    }

    /** Removes the entries that the view covers. */
    public void removeCovered(int key, View view, IntArrayList removed) {
        Buffer buffer = buffer(key);
        removed.clear();
        if (buffer.grids.isEmpty()) {
            buffer.few.remove((older, entry) -> Overlap.of(view, older) == Overlap.COVERED, removed);
        } else {
            for (Grid grid : buffer.grids) {
                grid.removeCovered(view, removed);
            }
            buffer.grids.removeIf(Grid::isEmpty);
        }
        sortNewestFirst(removed);
    }

    /** Removes those of a buffer's entries that pass a test. */
    public void remove(int key, IntPredicate test, IntArrayList removed) {
        Buffer buffer = buffer(key);
        Shelf.Filter filter = (view, entry) -> test.test(entry);
        removed.clear();
        buffer.few.remove(filter, removed);
        for (Grid grid : buffer.grids) {
            grid.remove(filter, removed);
        }
        buffer.grids.removeIf(Grid::isEmpty);
        sortNewestFirst(removed);
    }

    private Buffer buffer(int key) {
        while (buffers.size() <= key) {
            buffers.add(new Buffer());
        }
        return buffers.get(key);
    }

    /** Also drops repeats, which come about when two cells of a search have one hash. */
    private static void sortNewestFirst(IntArrayList entries) {
        if (entries.size() < 2) {
            return;
        }
        int[] elements = entries.elements();
        IntArrays.unstableSort(elements, 0, entries.size());
        int distinct = 1;
        for (int i = 1; i < entries.size(); i++) {
            if (elements[i] != elements[distinct - 1]) {
                elements[distinct++] = elements[i];
            }
        }
        IntArrays.reverse(elements, 0, distinct);
        entries.size(distinct);
    }
}
