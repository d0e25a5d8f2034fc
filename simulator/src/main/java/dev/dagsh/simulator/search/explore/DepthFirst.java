package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A depth-first search on one thread, up to the first fault. It answers for small scenes, which are done before threads
 * would have started, and tests hold {@link BreadthFirst} to it.
 *
 * <p>Nobody sleeps here: an actor that waits goes on polling, as real ones do, and its idle passes are loops of quiet
 * steps. The run is stuck if every actor can be in such a loop at once. Loops that do change cells are found as
 * strongly connected components, by Tarjan's method; one with no way out is a livelock.
 */
final class DepthFirst {
    private final Atlas atlas;
    private final Reaches reaches;
    private final Sightings sightings;
    private final Reporter reporter;
    private final StateTable states;

    private final List<Visit> visits = new ArrayList<>();
    /** The states whose component is not yet whole, ascending. */
    private final IntArrayList unfinished = new IntArrayList();

    private final BitSet finished = new BitSet();
    private Trail origin = Trail.START;
    private int depth;
    private boolean metLoop;

    DepthFirst(Moves moves, Spreads.Folding folding, Sightings sightings) {
        this.sightings = sightings;
        atlas = moves.atlas;
        reaches = new Reaches(moves, new Spreads(atlas, folding));
        reporter = new Reporter(moves, sightings);
        states = new StateTable(atlas.budget);
    }

    /** Whether steps that change cells can lead back to a state. */
    boolean metLoop() {
        return metLoop;
    }

    /**
     * Searches from the end of the trail, where the cells now are, with the actors at those positions.
     *
     * @return false if it gave up, having met so many states
     */
    boolean run(Trail trail, List<Position> positions, long mostStates) {
        origin = trail;
        Visit first = visitAt(0);
        first.state.standAt(positions, reaches);
        enter(first, states.numberOf(first.state.fingerprint), 0);
        while (sightings.fault == null && depth >= 0 && states.size() <= mostStates) {
            Visit visit = visits.get(depth);
            Move move = visit.nextMove(reaches.cells);
            if (move == null) {
                leave(visit);
            } else {
                follow(visit, move);
            }
        }
        boolean isOver = sightings.fault != null || depth < 0;
        for (; depth >= 0; depth--) {
            visits.get(depth).takeBack(reaches.cells);
        }
        if (reaches.spreads.wereCutShort) {
            sightings.cut = Cut.MAX_STEPS;
        }
        return isOver;
    }

    private void follow(Visit from, Move move) {
        if (move.fault != null) {
            from.leadsOut = true;
            report(move.fault, List.of());
            return;
        }
        Visit to = visitAt(depth + 1);
        to.state.follow(from.state, move, reaches);
        to.changes = from.changes + (move.isQuiet() ? 0 : 1);
        int known = states.size();
        int number = states.numberOf(to.state.fingerprint);
        if (number == known) {
            depth++;
            enter(to, number, move.from.actor);
        } else if (finished.get(number)) {
            from.leadsOut = true;
        } else {
            metLoop = true;
            from.lowest = Math.min(from.lowest, number);
        }
    }

    private Visit visitAt(int index) {
        if (index == visits.size()) {
            atlas.budget.take(Visit.BYTES + 4L * atlas.actors());
            visits.add(new Visit(atlas.actors()));
        }
        return visits.get(index);
    }

    /** The actor that stepped last goes first, so that the first schedule to a state has few switches. */
    private void enter(Visit visit, int number, int lastActor) {
        atlas.budget.countStates(1);
        visit.begin(number, lastActor);
        unfinished.add(number);
        if (visit.state.isEnd(atlas)) {
            visit.close();
            FaultKind kind = reaches.moves.judge(visit.state.anyPositions());
            if (kind != null) {
                report(kind, List.of());
            }
        } else if (visit.changes >= reaches.moves.run.stepLimit()) {
            visit.close();
            sightings.cut = Cut.MAX_STEPS;
        } else if (visit.state.canBeStuck()) {
            visit.leadsOut = true;
            Reporter.forEachWayToBeStuck(visit.state, this::report);
        }
    }

    private void leave(Visit visit) {
        if (visit.lowest == visit.number) {
            if (!visit.leadsOut && !reaches.spreads.wereCutShort) {
                report(FaultKind.LIVELOCK, visit.state.anyPositions());
            }
            visit.leadsOut = true;
            while (!finished.get(visit.number)) {
                finished.set(unfinished.popInt());
            }
        }
        if (--depth >= 0) {
            Visit before = visits.get(depth);
            before.lowest = Math.min(before.lowest, visit.lowest);
            before.leadsOut |= visit.leadsOut;
        }
    }

    private void report(FaultKind kind, List<Position> positions) {
        reporter.report(kind, this::trail, positions);
    }

    private Trail trail() {
        Trail trail = origin;
        for (Visit visit : visits.subList(0, depth + 1)) {
            trail = visit.taken == null ? trail : trail.then(visit.taken);
        }
        return trail;
    }
}
