package dev.dagsh.simulator.search.explore;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The partial-order reduction. A <i>quiet</i> step changes only its actor's locals, so quiet steps of different actors
 * commute, and whatever positions each actor can reach by them, all can be at together. One state of the search
 * therefore holds the shared cells and a {@link Spread} for each actor, and stands for every combination. Only the
 * other steps are put in order.
 *
 * <p>Nothing is lost or invented: an actor keeps its old positions when another changes a cell, since it may not have
 * stepped yet, and gains those that the new values lead to.
 */
final class Reaches {
    /** Remembered reaches only save time, so they are dropped whenever they have grown to this. */
    private static final long MOST_BYTES_REMEMBERED = 16L << 20;

    private static final int BYTES_PER_SPREAD = 160;
    private static final int BYTES_PER_REACH = 64;
    private static final Comparator<Position> BY_ID = Comparator.comparingInt(position -> position.id);

    private final Moves moves;
    private final long[] cells;
    private final Budget budget;
    private final boolean reduces;
    private final QuietWalk walk;
    private final Map<List<Position>, Spread> spreads = new HashMap<>();
    private final List<Spread> remembering = new ArrayList<>();
    private long bytesRemembered;

    Reaches(Moves moves, Path path, Budget budget, boolean reduces) {
        this.moves = moves;
        this.budget = budget;
        this.reduces = reduces;
        cells = path.cells;
        walk = new QuietWalk(moves, cells.length);
    }

    /** Whether some run of quiet steps was not followed to its end. */
    boolean wereCutShort() {
        return walk.wasCutShort;
    }

    Reach from(Position position) {
        if (position.alone == null) {
            position.alone = spreadOf(List.of(position));
        }
        return from(position.alone);
    }

    /** At the end of the path. */
    Reach from(Spread spread) {
        Reach known = spread.reaches.find(cells);
        return known == null ? learn(spread) : known;
    }

    private Reach learn(Spread spread) {
        walk.from(spread);
        Spread reached = spread;
        List<Move> toTry = walk.loud;
        if (!reduces) {
            Position only = spread.positions[0];
            toTry = only.hasLeft ? List.of() : moves.from(only);
        } else if (walk.reached.size() > spread.positions.length) {
            walk.reached.sort(BY_ID);
            reached = spreadOf(walk.reached);
        }
        int[] reads = walk.reads.toIntArray();
        Reach reach =
                new Reach(reached, toTry.toArray(new Move[0]), Changes.maskOf(reads), walk.resting, walk.spinning);
        remember(spread, reads, reach);
        return reach;
    }

    private void remember(Spread spread, int[] reads, Reach reach) {
        if (bytesRemembered > MOST_BYTES_REMEMBERED) {
            remembering.forEach(other -> other.reaches.clear());
            remembering.clear();
            budget.giveBack(bytesRemembered);
            bytesRemembered = 0;
        }
        if (spread.reaches.isEmpty()) {
            remembering.add(spread);
        }
        long bytes = BYTES_PER_REACH + (long) spread.reaches.add(reads, cells, reach) * Memo.BYTES_PER_NODE;
        bytesRemembered += bytes;
        budget.take(bytes);
    }

    private Spread spreadOf(List<Position> sorted) {
        Spread spread = spreads.get(sorted);
        if (spread == null) {
            budget.take(BYTES_PER_SPREAD + 4L * sorted.size());
            spread = new Spread(spreads.size(), sorted.toArray(new Position[0]));
            spreads.put(Arrays.asList(spread.positions), spread);
        }
        return spread;
    }
}
