package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Memory;

/** Where one actor stands: the values of its locals, its program counter among them. There is one object for each. */
final class Position {
    final int id;
    final int actor;
    final boolean hasLeft;
    /** The outcomes of each step that it has been seen to take from here. */
    final Memo<Move[]> moves = new Memo<>();
    /** The locals that differ from the start of the run, as an address and then a value. */
    private final long[] locals;

    Position(int id, int actor, boolean hasLeft, long[] locals) {
        this.id = id;
        this.actor = actor;
        this.hasLeft = hasLeft;
        this.locals = locals;
    }

    /** Puts the actor here, from the start of the run. */
    void writeTo(Memory memory) {
        for (int i = 0; i < locals.length; i += 2) {
            memory.poke((int) locals[i], locals[i + 1]);
        }
    }
}
