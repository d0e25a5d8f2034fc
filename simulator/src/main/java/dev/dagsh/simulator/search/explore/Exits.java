package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells one thread whether runs can still end from a state, by looking for a way depth first. */
final class Exits {
    /** Up to this depth the lowest actor goes first, so that ways soon join known ones. Past it, they take turns. */
    private static final int LONGEST_UNFAIR_WAY = 256;

    private final Reaches reaches;
    private final Atlas atlas;
    private final Set<FaultKind> allowed;
    private final KnownExits known;
    private final List<Visit> visits = new ArrayList<>();
    private final StateTable met;

    /** @param allowed the faults that count as ends */
    Exits(Reaches reaches, Set<FaultKind> allowed, KnownExits known) {
        this.reaches = reaches;
        this.allowed = allowed;
        this.known = known;
        atlas = reaches.moves.atlas;
        met = new StateTable(atlas.budget);
    }

    /** Positions that the state stands for, from which no run ends; null if there are none. The cells are the state's. */
    @Nullable
    List<Position> trapIn(State state) {
        return trapAmong(state.reaches, state.anyPositions(), 0);
    }

    private @Nullable List<Position> trapAmong(Reach[] each, List<Position> positions, int actor) {
        if (actor == positions.size()) {
            return canEnd(positions) || reaches.spreads.wereCutShort ? null : positions;
        }
        List<Position> farthest = each[actor].farthest();
        // By index, since iterators here would be much of a search's garbage.
        for (int i = 0; i < farthest.size(); i++) {
            positions.set(actor, farthest.get(i));
            if (trapAmong(each, positions, actor + 1) != null) {
                return positions;
            }
        }
        return null;
    }

    private boolean canEnd(List<Position> positions) {
        Visit first = visitAt(0);
        first.state.standAt(positions, reaches);
        if (isExit(first.state)) {
            return true;
        }
        first.begin(met.numberOf(first.state.fingerprint), 0);
        int depth = seek();
        met.clear();
        for (int i = depth; i >= 0; i--) {
            visits.get(i).takeBack(reaches.cells);
            known.add(visits.get(i).state.fingerprint);
        }
        return depth >= 0;
    }

    /** The depth of the last state on a way out, or -1. */
    private int seek() {
        int depth = 0;
        while (depth >= 0) {
            Visit visit = visits.get(depth);
            Move move = visit.nextMove(reaches.cells);
            if (move == null) {
                depth--;
            } else if (move.fault != null) {
                if (allowed.contains(move.fault)) {
                    break;
                }
            } else {
                Visit to = visitAt(depth + 1);
                to.state.follow(visit.state, move, reaches);
                if (isExit(to.state)) {
                    break;
                }
                int before = met.size();
                if (met.numberOf(to.state.fingerprint) == before) {
                    checkIn(before);
                    depth++;
                    to.begin(before, depth < LONGEST_UNFAIR_WAY ? 0 : (move.from.actor + 1) % atlas.actors());
                }
            }
        }
        return depth;
    }

    private void checkIn(int states) {
        if (states % LONGEST_UNFAIR_WAY == 0) {
            atlas.budget.checkIn();
        }
    }

    /** A state that can be stuck is one only if faults may be allowed; the pass itself then tells of which kind. */
    private boolean isExit(State state) {
        return known.contains(state.fingerprint) || state.isEnd(atlas) || (!allowed.isEmpty() && state.canBeStuck());
    }

    private Visit visitAt(int depth) {
        if (depth == visits.size()) {
            atlas.budget.take(depth < LONGEST_UNFAIR_WAY ? 0 : Visit.BYTES + 4L * atlas.actors());
            visits.add(new Visit(atlas.actors()));
        }
        return visits.get(depth);
    }
}
