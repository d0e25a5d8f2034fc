package dev.dagsh.simulator.search.explore;

import java.util.ArrayList;
import java.util.List;

/** One state of the search, but for its shared cells: each actor's reach. Objects of it are filled again and again. */
final class State {
    final Reach[] reaches;
    final Fingerprint fingerprint = new Fingerprint();

    State(int actors) {
        reaches = new Reach[actors];
    }

    /** Becomes the state with the actors at those positions, in the cells as they are. */
    void standAt(List<Position> positions, Reaches source) {
        long[] first = source.moves.atlas.cells;
        fingerprint.assign(new Fingerprint());
        for (int address = 0; address < first.length; address++) {
            if (source.cells[address] != first[address]) {
                fingerprint.remove(address, first[address]);
                fingerprint.add(address, source.cells[address]);
            }
        }
        for (Position position : positions) {
            reaches[position.actor] = source.from(position);
            fingerprint.add(reaches[position.actor].spread.fingerprint);
        }
    }

    /** Becomes the state after that move, whose changes have been made. */
    void follow(State from, Move move, Reaches source) {
        int mover = move.from.actor;
        fingerprint.assign(from.fingerprint);
        fingerprint.add(move.changes.difference);
        for (int actor = 0; actor < reaches.length; actor++) {
            Reach reach = from.reaches[actor];
            if (actor == mover || (reach.mask & move.changes.mask) != 0) {
                fingerprint.remove(reach.spread.fingerprint);
                reach = actor == mover ? source.from(move.to) : source.from(reach.spread);
                fingerprint.add(reach.spread.fingerprint);
            }
            reaches[actor] = reach;
        }
    }

    /** Whether every actor that must leave has left. */
    boolean isEnd(Atlas atlas) {
        for (Reach reach : reaches) {
            if (atlas.holdsUpEnd(reach.first())) {
                return false;
            }
        }
        return true;
    }

    /** Whether all the actors can be polling in vain at once. */
    boolean canBeStuck() {
        for (Reach reach : reaches) {
            if (!reach.mayBeIdle()) {
                return false;
            }
        }
        return true;
    }

    /** How many moves those actors have, with a bit for each. */
    int movesOf(long actors) {
        int moves = 0;
        for (long rest = actors; rest != 0; rest &= rest - 1) {
            moves += reaches[Long.numberOfTrailingZeros(rest)].moves.length;
        }
        return moves;
    }

    List<Position> anyPositions() {
        List<Position> positions = new ArrayList<>(reaches.length);
        for (Reach reach : reaches) {
            positions.add(reach.first());
        }
        return positions;
    }
}
