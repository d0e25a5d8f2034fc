package dev.dagsh.runtime.tensor;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Who last wrote which view. The caller numbers buffers densely from 0 (the <em>key</em>), and entries in the order
 * of their insertion. Each operation puts the entries that it found in a list of the caller's, newest first: exactly
 * those that a scan of the buffer's entries with {@link Overlap} would find. Not thread-safe.
 */
public final class TensorMap {
    /** Up to this many entries of a buffer, a scan is quicker than an index. */
    private static final int SCAN_LIMIT = 8;

    // By key. A buffer's entries are on its shelf while they are few; otherwise it has grids, and an empty shelf.
    private Shelf[] shelves = {};
    private final Int2ObjectOpenHashMap<List<Grid>> gridsByKey = new Int2ObjectOpenHashMap<>();

    public void insert(int key, View view, int entry) {
        Shelf shelf = shelf(key);
        List<Grid> grids = grids(key, shelf);
        if (grids == null && shelf.size() < SCAN_LIMIT) {
            shelf.add(view, entry);
        } else {
            index(grids != null ? grids : moveToGrids(key), view, entry);
        }
    }

    /** Finds the entries that the view overlaps. */
    public void lookup(int key, View view, IntArrayList found) {
        Shelf shelf = shelf(key);
        List<Grid> grids = grids(key, shelf);
        found.clear();
        if (grids == null) {
            shelf.lookup(view, found);
            return;
        }
        for (Grid grid : grids) {
            grid.lookup(view, found);
        }
        sortNewestFirst(found);
    }

    /** Removes the entries that the view covers. */
    public void removeCovered(int key, View view, IntArrayList removed) {
        Shelf shelf = shelf(key);
        List<Grid> grids = grids(key, shelf);
        removed.clear();
        if (grids == null) {
            shelf.remove(Shelf.coveredBy(view), removed);
        } else {
            for (Grid grid : grids) {
                grid.removeCovered(view, removed);
            }
            dropEmpty(key, grids, removed);
        }
        sortNewestFirst(removed);
    }

    /** Removes those of a buffer's entries that pass a test. */
    public void remove(int key, IntPredicate test, IntArrayList removed) {
        Shelf shelf = shelf(key);
        List<Grid> grids = grids(key, shelf);
        Shelf.Filter filter = (view, entry) -> test.test(entry);
        removed.clear();
        if (grids == null) {
            shelf.remove(filter, removed);
        } else {
            grids.forEach(grid -> grid.remove(filter, removed));
            dropEmpty(key, grids, removed);
        }
        sortNewestFirst(removed);
    }

    private Shelf shelf(int key) {
        if (key >= shelves.length) {
            shelves = Arrays.copyOf(shelves, 2 * key + 1);
        }
        if (shelves[key] == null) {
            shelves[key] = new Shelf();
        }
        return shelves[key];
    }

    private @Nullable List<Grid> grids(int key, Shelf shelf) {
        return shelf.size() > 0 || gridsByKey.isEmpty() ? null : gridsByKey.get(key);
    }

    private List<Grid> moveToGrids(int key) {
        List<Grid> grids = new ArrayList<>();
        Shelf shelf = shelves[key];
        for (int i = 0; i < shelf.size(); i++) {
            index(grids, shelf.view(i), shelf.entry(i));
        }
        shelves[key] = new Shelf();
        gridsByKey.put(key, grids);
        return grids;
    }

    private static void index(List<Grid> grids, View view, int entry) {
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

    private void dropEmpty(int key, List<Grid> grids, IntArrayList removed) {
        if (!removed.isEmpty() && grids.removeIf(Grid::isEmpty) && grids.isEmpty()) {
            gridsByKey.remove(key);
        }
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
