package dev.dagsh.simulator.search.explore;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows one actor's quiet steps from each position of a spread, until a step is not quiet or leads to a position that
 * it has met. Its fields hold what the last walk found; see {@link Reach}.
 */
final class QuietWalk {
    /** Past this many quiet steps in a row, each to a new position, an actor is taken to be counting without end. */
    private static final int LONGEST_RUN = 1_000;

    final List<Position> reached = new ArrayList<>();
    /** The steps that are not quiet. */
    final List<Move> loud = new ArrayList<>();
    /** In the order of first use. */
    final IntArrayList reads = new IntArrayList();

    @Nullable
    Position resting;

    @Nullable
    Position spinning;
    /** Whether this or any earlier walk gave up. */
    boolean wasCutShort;

    private final Moves moves;
    // Each run of steps has a number, which marks the cells and positions that it meets. So nothing needs clearing.
    private final long[] cellMarks;
    private long firstRun;
    private long run;

    QuietWalk(Moves moves, int cells) {
        this.moves = moves;
        cellMarks = new long[cells];
    }

    void from(Spread spread) {
        reached.clear();
        loud.clear();
        reads.clear();
        resting = null;
        spinning = null;
        firstRun = run + 1;
        for (Position origin : spread.positions) {
            if (origin.hasLeft) {
                reached.add(origin);
                resting = origin;
            } else {
                follow(origin);
            }
        }
    }

    private void follow(Position origin) {
        run++;
        Position at = origin;
        for (int steps = 0; at.mark < firstRun; steps++) {
            at.mark = run;
            reached.add(at);
            Move move = moves.from(at);
            noteReads(move);
            if (!move.isQuiet()) {
                loud.add(move);
                return;
            }
            if (steps == LONGEST_RUN) {
                wasCutShort = true;
                return;
            }
            at = move.to;
        }
        if (at.mark == run && sleepsInLoop(at)) {
            resting = origin;
        } else if (at.mark == run) {
            spinning = origin;
        }
    }

    private void noteReads(Move move) {
        for (int address : move.reads) {
            if (cellMarks[address] < firstRun) {
                cellMarks[address] = run;
                reads.add(address);
            }
        }
    }

    private boolean sleepsInLoop(Position entry) {
        Move move = moves.from(entry);
        while (!move.sleeps && !move.to.equals(entry)) {
            move = moves.from(move.to);
        }
        return move.sleeps;
    }
}
