package dev.dagsh.simulator.search.explore;

import java.util.ArrayList;
import java.util.List;

/** The moves from the start of a run to the state that the search is in, and the shared cells there. */
final class Path {
    /** Locals keep the values that they started with. */
    final long[] cells;

    final List<Position> starts = new ArrayList<>();
    final List<Move> moves = new ArrayList<>();

    Path(long[] start) {
        cells = start;
    }

    void take(Move move) {
        moves.add(move);
        move.changes.make(cells);
    }

    void takeBack() {
        moves.remove(moves.size() - 1).changes.unmake(cells);
    }

    /** The cells as the run began. */
    long[] firstCells() {
        long[] first = cells.clone();
        for (int i = moves.size() - 1; i >= 0; i--) {
            moves.get(i).changes.unmake(first);
        }
        return first;
    }
}
