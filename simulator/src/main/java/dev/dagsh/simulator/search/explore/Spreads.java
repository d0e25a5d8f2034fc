package dev.dagsh.simulator.search.explore;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The spreads of one pass over the states, which all its threads share.
 *
 * <p>They are the first reduction. A <i>quiet</i> step changes only its actor's locals, so quiet steps of different
 * actors commute, and whatever positions each actor can reach by them, all can be at together. One state of the search
 * therefore holds the shared cells and a {@link Spread} for each actor, and stands for every combination. Only the
 * other steps are put in order.
 *
 * <p>Nothing is lost or invented: an actor keeps its old positions when another changes a cell, since it may not have
 * stepped yet, and gains those that the new values lead to.
 */
final class Spreads {
    private static final int BYTES_PER_SPREAD = 200;

    /** Which quiet steps a spread takes in. The search puts the others in order. */
    enum Folding {
        NONE,
        /** See {@link Sharing#isGate}. */
        UP_TO_GATES,
        ALL
    }

    final Folding folding;
    final Sharing sharing;
    final Twins twins;
    final Memo.Cache cache;
    /** Whether some run of quiet steps was not followed to its end. */
    volatile boolean wereCutShort;

    private final Budget budget;
    private final Map<List<Position>, Spread> byPositions = new ConcurrentHashMap<>();
    private volatile Spread[] byId = new Spread[64];
    /** By a position's id, the spread of it alone. */
    private volatile @Nullable Spread[] alone = new Spread[64];

    /** For a pass with no other reduction. */
    Spreads(Atlas atlas, Folding folding) {
        this(atlas, folding, Sharing.unknown(atlas), Twins.none(atlas));
    }

    /** The last two are shown every move that a spread takes in or offers. */
    Spreads(Atlas atlas, Folding folding, Sharing sharing, Twins twins) {
        this.folding = folding;
        this.sharing = sharing;
        this.twins = twins;
        budget = atlas.budget;
        cache = new Memo.Cache(budget.cacheBytes);
    }

    boolean takesIn(Move move) {
        return move.isQuiet() && !(folding == Folding.UP_TO_GATES && sharing.isGate(move));
    }

    Spread get(int id) {
        return byId[id];
    }

    Spread of(Position position) {
        @Nullable Spread[] known = alone;
        Spread spread = position.id < known.length ? known[position.id] : null;
        return spread == null ? addAlone(position) : spread;
    }

    private synchronized Spread addAlone(Position position) {
        Spread spread = of(List.of(position));
        @Nullable Spread[] known = position.id < alone.length ? alone : Arrays.copyOf(alone, 2 * position.id);
        known[position.id] = spread;
        alone = known;
        return spread;
    }

    Spread of(List<Position> sorted) {
        Spread spread = byPositions.get(sorted);
        return spread == null ? add(sorted) : spread;
    }

    private synchronized Spread add(List<Position> sorted) {
        Spread spread = byPositions.get(sorted);
        if (spread == null) {
            budget.take(BYTES_PER_SPREAD + 4L * sorted.size());
            spread = new Spread(byPositions.size(), sorted.toArray(new Position[0]), twins);
            Spread[] all = spread.id < byId.length ? byId : Arrays.copyOf(byId, 2 * spread.id);
            all[spread.id] = spread;
            byId = all;
            byPositions.put(Arrays.asList(spread.positions), spread);
        }
        return spread;
    }
}
