package dev.dagsh.simulator.search.explore;

import org.jspecify.annotations.Nullable;

/** A state on a depth-first path, and how far the search has got with it. There is one for each depth, reused. */
final class Visit {
    static final int BYTES = 200;

    final State state;
    /** The move that it gave last. */
    @Nullable
    Move taken;

    /** The steps to here that were not quiet. */
    long changes;

    int number;
    /** The lowest number of an unfinished state that it is known to lead to. */
    int lowest;
    /** Whether it is known to lead to an end, or out of the states that lead back to it. */
    boolean leadsOut;

    private int actor;
    private int actorsLeft;
    private int move;

    Visit(int actors) {
        state = new State(actors);
    }

    void begin(int stateNumber, int firstActor) {
        number = stateNumber;
        lowest = stateNumber;
        leadsOut = false;
        taken = null;
        actor = firstActor;
        actorsLeft = state.reaches.length;
        move = 0;
    }

    /** It is an end, or is to be taken for one. */
    void close() {
        leadsOut = true;
        actorsLeft = 0;
    }

    /** Takes back the move that it gave last, and makes the next. Null if there is none left. */
    @Nullable
    Move nextMove(long[] cells) {
        takeBack(cells);
        for (; actorsLeft > 0; actorsLeft--) {
            Move[] moves = state.reaches[actor].moves;
            if (move < moves.length) {
                taken = moves[move++];
                taken.changes.make(cells);
                return taken;
            }
            move = 0;
            actor = actor + 1 == state.reaches.length ? 0 : actor + 1;
        }
        return null;
    }

    void takeBack(long[] cells) {
        if (taken != null) {
            taken.changes.unmake(cells);
            taken = null;
        }
    }
}
