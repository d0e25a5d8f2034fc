package dev.dagsh.simulator.search.explore;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The moves from the start of a run to a state. States share the beginnings of their trails. */
final class Trail {
    static final Trail START = new Trail(null, null);

    private final @Nullable Trail before;
    private final @Nullable Move last;

    private Trail(@Nullable Trail before, @Nullable Move last) {
        this.before = before;
        this.last = last;
    }

    Trail then(Move move) {
        return new Trail(this, move);
    }

    List<Move> moves() {
        List<Move> moves = new ArrayList<>();
        for (Trail trail = this; trail != null && trail.last != null; trail = trail.before) {
            moves.add(trail.last);
        }
        Collections.reverse(moves);
        return moves;
    }
}
