package dev.dagsh.simulator.search.explore;

import java.util.Comparator;

/** Gives one thread the {@link Reach} of a spread, in the cells that the thread has come to. */
final class Reaches {
    private static final int BYTES_PER_REACH = 120;
    private static final Comparator<Position> BY_ID = Comparator.comparingInt(position -> position.id);

    final Moves moves;
    final Spreads spreads;
    final long[] cells;

    /** How many steps it has had to follow, for want of a remembered reach. */
    long stepsWalked;

    private final QuietWalk walk;

    Reaches(Moves moves, Spreads spreads) {
        this.moves = moves;
        this.spreads = spreads;
        cells = moves.cells;
        walk = new QuietWalk(moves, spreads);
    }

    Reach from(Position position) {
        return from(spreads.of(position));
    }

    Reach from(Spread spread) {
        Reach known = spread.reaches.find(cells);
        return known == null ? learn(spread) : known;
    }

    private Reach learn(Spread spread) {
        walk.from(spread);
        stepsWalked += walk.steps.size();
        Spread reached = spread;
        Move[] toTry = walk.loud.toArray(new Move[0]);
        if (spreads.folding == Spreads.Folding.NONE) {
            Position only = spread.positions[0];
            toTry = only.hasLeft ? toTry : moves.from(only);
        } else if (walk.reached.size() > spread.positions.length) {
            walk.reached.sort(BY_ID);
            reached = spreads.of(walk.reached);
        }
        int[] reads = walk.reads.addresses();
        Reach reach = new Reach(reached, toTry, walk, reads);
        // It keeps its moves alive after the atlas has dropped them, and may come to have a footprint.
        long bytes = BYTES_PER_REACH + 8L * reach.steps.length + 16L * reads.length;
        spreads.cache.add(
                spread.reaches,
                reads,
                cells,
                reach,
                bytes + (spreads.sharing.isKnown() ? Footprint.bytesFor(cells.length) : 0));
        return reach;
    }
}
