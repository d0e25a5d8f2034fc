package dev.dagsh.simulator.search.explore;

import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one actor stands: the values of its locals, its program counter among them. There is one object for each. */
final class Position {
    interface LocalConsumer {
        void accept(int address, long value);
    }

    final int id;
    final int actor;
    final boolean hasLeft;
    /** The locals that differ from the start of the run, as an address and then a value, by ascending address. */
    final LongList locals;
    /** The steps that it has been seen to take from here, by alternative. */
    private final List<Memo<Move>> moves = new ArrayList<>(1);
    /** The spread of this position alone, once it has been needed. */
    @Nullable
    Spread alone;
    /** For {@link QuietWalk}. */
    long mark;

    int place;

    Position(int id, int actor, boolean hasLeft, LongList locals) {
        this.id = id;
        this.actor = actor;
        this.hasLeft = hasLeft;
        this.locals = locals;
    }

    Memo<Move> moves(int alternative) {
        while (moves.size() <= alternative) {
            moves.add(new Memo<>());
        }
        return moves.get(alternative);
    }

    void forEachLocal(LocalConsumer action) {
        for (int i = 0; i < locals.size(); i += 2) {
            action.accept((int) locals.getLong(i), locals.getLong(i + 1));
        }
    }
}
