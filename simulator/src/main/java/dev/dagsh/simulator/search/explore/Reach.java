package dev.dagsh.simulator.search.explore;

import org.jspecify.annotations.Nullable;

/** All that one actor can get to by quiet steps while the shared cells stay as they are, and what it can do there. */
final class Reach {
    final Spread spread;
    /** The steps that the search must try. */
    final Move[] moves;
    /** The cells that all this depends on, as in {@link Changes#maskOf}. */
    final long mask;
    /** A position where it has left, or from which it falls asleep. */
    final @Nullable Position resting;
    /** A position from which it takes quiet steps for ever. */
    final @Nullable Position spinning;

    Reach(Spread spread, Move[] moves, long mask, @Nullable Position resting, @Nullable Position spinning) {
        this.spread = spread;
        this.moves = moves;
        this.mask = mask;
        this.resting = resting;
        this.spinning = spinning;
    }

    Position first() {
        return spread.positions[0];
    }
}
