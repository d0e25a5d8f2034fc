package dev.dagsh.simulator.search.explore;

import it.unimi.dsi.fastutil.longs.LongList;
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
    /** The steps that it has been seen to take from here. */
    final Memo<Move> moves = new Memo<>();
    /** The spread of this position alone, once it has been needed. */
    @Nullable
    Spread alone;
    /** For {@link QuietWalk}. */
    long mark;

    Position(int id, int actor, boolean hasLeft, LongList locals) {
        this.id = id;
        this.actor = actor;
        this.hasLeft = hasLeft;
        this.locals = locals;
    }

    void forEachLocal(LocalConsumer action) {
        for (int i = 0; i < locals.size(); i += 2) {
            action.accept((int) locals.getLong(i), locals.getLong(i + 1));
        }
    }
}
