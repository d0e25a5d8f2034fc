package dev.dagsh.simulator.explore;

import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    /** Past this many quiet steps in a row, each to a new position, an actor is taken to be counting without end. */
    private static final int LONGEST_QUIET_RUN = 1_000;

    private static final int BYTES_PER_SPREAD = 160;
    private static final int BYTES_PER_REACH = 64;

    private final Moves moves;
    private final long[] cells;
    private final Budget budget;
    private final boolean reduces;
    private final Map<List<Position>, Spread> spreads = new HashMap<>();
    private final List<@Nullable Spread> alone = new ArrayList<>();
    private boolean cutShort;

    Reaches(Moves moves, Path path, Budget budget, boolean reduces) {
        this.moves = moves;
        this.budget = budget;
        this.reduces = reduces;
        cells = path.cells;
    }

    /** Whether some run of quiet steps was not followed to its end. */
    boolean wereCutShort() {
        return cutShort;
    }

    Reach from(Position position) {
        while (alone.size() <= position.id) {
            alone.add(null);
        }
        Spread spread = alone.get(position.id);
        if (spread == null) {
            spread = spreadOf(List.of(position));
            alone.set(position.id, spread);
        }
        return from(spread);
    }

    /** At the end of the path. */
    Reach from(Spread spread) {
        Reach known = spread.reaches.find(cells);
        return known == null ? learn(spread) : known;
    }

    private Reach learn(Spread spread) {
        Walk walk = new Walk();
        for (Position position : spread.positions) {
            walk.follow(position);
        }
        Spread reached = spread;
        List<Move> toTry = walk.loud;
        if (reduces) {
            List<Position> sorted = new ArrayList<>(walk.firstMetFrom.keySet());
            sorted.sort(Comparator.comparingInt(position -> position.id));
            reached = spreadOf(sorted);
        } else if (!spread.positions[0].hasLeft) {
            toTry = List.of(moves.from(spread.positions[0]));
        }
        int[] reads = walk.reads.toIntArray();
        Reach reach =
                new Reach(reached, toTry.toArray(new Move[0]), Changes.maskOf(reads), walk.resting, walk.spinning);
        int nodes = spread.reaches.add(reads, cells, reach);
        budget.take(BYTES_PER_REACH + 4L * toTry.size() + (long) nodes * Memo.BYTES_PER_NODE);
        return reach;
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

    /** Follows quiet steps from each position of a spread, until one is not quiet or they lead to a known position. */
    private final class Walk {
        final Map<Position, Position> firstMetFrom = new HashMap<>();
        final IntLinkedOpenHashSet reads = new IntLinkedOpenHashSet();
        final List<Move> loud = new ArrayList<>();

        @Nullable
        Position resting;

        @Nullable
        Position spinning;

        void follow(Position origin) {
            if (origin.hasLeft) {
                firstMetFrom.put(origin, origin);
                resting = origin;
            }
            Position at = origin;
            int steps = 0;
            for (; firstMetFrom.putIfAbsent(at, origin) == null; steps++) {
                Move move = moves.from(at);
                for (int address : move.reads) {
                    reads.add(address);
                }
                if (!move.isQuiet()) {
                    loud.add(move);
                    return;
                }
                if (steps == LONGEST_QUIET_RUN) {
                    cutShort = true;
                    return;
                }
                at = move.to;
            }
            if (steps > 0 && origin.equals(firstMetFrom.get(at))) {
                noteLoop(origin, at);
            }
        }

        private void noteLoop(Position origin, Position entry) {
            Move move = moves.from(entry);
            while (!move.sleeps && !move.to.equals(entry)) {
                move = moves.from(move.to);
            }
            if (move.sleeps) {
                resting = origin;
            } else {
                spinning = origin;
            }
        }
    }
}
