package dev.dagsh.simulator.search.explore;

import org.jspecify.annotations.Nullable;

/** A state on the search's path, and how far the search has got with it. There is one for each depth, reused. */
final class Visit {
    final Reach[] reaches;
    final Fingerprint fingerprint = new Fingerprint();
    /** The actors that must leave, and have not. */
    int remaining;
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
        reaches = new Reach[actors];
    }

    /** The actor that stepped last goes first, so that the first schedule to a state has few switches. */
    void begin(int stateNumber, int lastActor) {
        number = stateNumber;
        lowest = stateNumber;
        leadsOut = false;
        actor = lastActor;
        actorsLeft = reaches.length;
        move = 0;
    }

    /** It is an end, or is to be taken for one. */
    void close() {
        leadsOut = true;
        actorsLeft = 0;
    }

    @Nullable
    Move nextMove() {
        for (; actorsLeft > 0; actorsLeft--) {
            Move[] moves = reaches[actor].moves;
            if (move < moves.length) {
                return moves[move++];
            }
            move = 0;
            actor = actor + 1 == reaches.length ? 0 : actor + 1;
        }
        return null;
    }
}
