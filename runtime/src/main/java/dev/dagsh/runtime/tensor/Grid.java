package dev.dagsh.runtime.tensor;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * A spatial hash of one buffer's entries that are alike: of one version and layout, and within a factor of two in
 * size on every axis. A cell is as large as the largest of them, and an entry lies in the cell of its first element,
 * so a search reads only the cells under the view and their near neighbours. Boxes are filed by their own axes;
 * other views have one axis, their flat range.
 */
final class Grid {
    private final View sample;
    private final int[] cellBits;
    private final Long2ObjectLinkedOpenHashMap<Shelf> cells = new Long2ObjectLinkedOpenHashMap<>();

    // On each axis: the first and last cell ever used, and how far any entry has reached out of its cell.
    private final long[] firstCell;
    private final long[] lastCell;
    private final long[] overhang;

    // The cells of the search in progress.
    private final long[] from;
    private final long[] to;

    Grid(View sample) {
        int axes = sample.isBox() ? sample.rank() : 1;
        this.sample = sample;
        this.cellBits = new int[axes];
        Arrays.setAll(cellBits, axis -> cellBits(sample, axis));
        this.firstCell = new long[axes];
        Arrays.fill(firstCell, Long.MAX_VALUE);
        this.lastCell = new long[axes];
        this.overhang = new long[axes];
        this.from = new long[axes];
        this.to = new long[axes];
    }

    // Flat offsets are unsigned. Halving them keeps their order under signed comparison.
    private static long low(View view, int axis) {
        return view.isBox() ? view.corner(axis) : view.offset() >>> 1;
    }

    private static long high(View view, int axis) {
        return view.isBox() ? view.corner(axis) + view.size(axis) - 1 : view.last() >>> 1;
    }

    private static int cellBits(View view, int axis) {
        return Long.SIZE - Long.numberOfLeadingZeros(high(view, axis) - low(view, axis));
    }

    private static long hash(long outerAxes, long cell) {
        return outerAxes * 0x9E3779B97F4A7C15L + cell;
    }

    boolean isEmpty() {
        return cells.isEmpty();
    }

    boolean accepts(View view) {
        if (view.version() != sample.version() || !(sample.isBox() ? sample.sharesAxesWith(view) : !view.isBox())) {
            return false;
        }
        for (int axis = 0; axis < cellBits.length; axis++) {
            if (cellBits(view, axis) != cellBits[axis]) {
                return false;
            }
        }
        return true;
    }

    void add(View view, int entry) {
        long key = 0;
        for (int axis = 0; axis < cellBits.length; axis++) {
            long cell = low(view, axis) >> cellBits[axis];
            long cellEnd = low(view, axis) | ((1L << cellBits[axis]) - 1);
            firstCell[axis] = Math.min(firstCell[axis], cell);
            lastCell[axis] = Math.max(lastCell[axis], cell);
            overhang[axis] = Math.max(overhang[axis], high(view, axis) - cellEnd);
            key = hash(key, cell);
        }
        Shelf shelf = cells.get(key);
        if (shelf == null) {
            shelf = new Shelf();
            cells.put(key, shelf);
        }
        if (view.isBox()) {
            shelf.file(view, entry);
        } else {
            shelf.add(view, entry);
        }
    }

    void lookup(View view, IntArrayList found) {
        visitNear(view, shelf -> {
            shelf.lookup(view, found);
            return false;
        });
    }

    void removeCovered(View view, IntArrayList removed) {
        if (view.sharesAxesWith(sample) && view.version() <= sample.version()) {
            visitNear(view, shelf -> {
                shelf.removeCovered(view, removed);
                return shelf.size() == 0;
            });
        }
    }

    void remove(Shelf.Filter filter, IntArrayList removed) {
        cells.values().removeIf(shelf -> {
            shelf.remove(filter, removed);
            return shelf.size() == 0;
        });
    }

    /** Visits every cell that may hold an entry that overlaps the view, and drops those the visitor says to. */
    private void visitNear(View view, Predicate<Shelf> visitor) {
        double nearCells = view.version() > sample.version() ? Double.POSITIVE_INFINITY : aimAt(view);
        if (nearCells > cells.size()) {
            cells.values().removeIf(visitor);
        } else if (nearCells == 1) {
            long key = 0;
            for (long cell : from) {
                key = hash(key, cell);
            }
            visitCell(key, visitor);
        } else if (nearCells > 0) {
            visitCells(0, 0, visitor);
        }
    }

    /** Sets the range of cells to search on each axis, and returns how many cells that is. */
    private double aimAt(View view) {
        boolean byAxis = sample.sharesAxesWith(view);
        double count = 1;
        for (int axis = 0; axis < cellBits.length; axis++) {
            long low = 0;
            long high = Long.MAX_VALUE;
            if (byAxis) {
                low = low(view, axis);
                high = high(view, axis);
            } else if (axis == 0) {
                low = firstAxisAt(view.offset());
                high = firstAxisAt(view.last());
            }
            from[axis] = Math.max(firstCell[axis], (low - overhang[axis]) >> cellBits[axis]);
            to[axis] = Math.min(lastCell[axis], high >> cellBits[axis]);
            count *= Math.max(0, (double) (to[axis] - from[axis]) + 1);
        }
        return count;
    }

    private long firstAxisAt(long flatOffset) {
        if (!sample.isBox()) {
            return flatOffset >>> 1;
        }
        return flatOffset < 0 ? Long.MAX_VALUE : flatOffset / sample.stride(0);
    }

    private void visitCells(int axis, long outerAxes, Predicate<Shelf> visitor) {
        for (long cell = to[axis]; cell >= from[axis]; cell--) {
            long key = hash(outerAxes, cell);
            if (axis + 1 < cellBits.length) {
                visitCells(axis + 1, key, visitor);
            } else {
                visitCell(key, visitor);
            }
        }
    }

    private void visitCell(long key, Predicate<Shelf> visitor) {
        Shelf shelf = cells.get(key);
        if (shelf != null && visitor.test(shelf)) {
            cells.remove(key);
        }
    }
}
