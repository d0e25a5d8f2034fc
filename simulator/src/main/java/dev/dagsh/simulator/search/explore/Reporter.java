package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Makes a counterexample of a fault that a search has come to, unless its kind is allowed. */
final class Reporter {
    private final Moves moves;
    private final Sightings sightings;

    Reporter(Moves moves, Sightings sightings) {
        this.moves = moves;
        this.sightings = sightings;
    }

    /** The fault comes at the end of the trail, with those actors at those positions. */
    void report(FaultKind kind, Supplier<Trail> trail, List<Position> positions) {
        if (sightings.fault != null || sightings.letsPass(kind)) {
            return;
        }
        long[] cells = moves.cells.clone();
        IntList schedule = Route.along(trail.get().moves(), positions, moves);
        System.arraycopy(cells, 0, moves.cells, 0, cells.length);
        if (!confirm(schedule, kind)) {
            sightings.cut = Cut.UNCONFIRMED_FAULT;
        }
    }

    /** Whether a run of those choices comes to a fault that is not allowed. If so, it is the search's answer. */
    boolean confirm(IntList schedule, FaultKind kind) {
        Counterexample confirmed = new Rehearsal(moves.run, moves.atlas.start).confirm(schedule, kind);
        moves.run.reset(moves.atlas.start);
        if (confirmed == null || sightings.letsPass(confirmed.kind())) {
            return false;
        }
        sightings.fault = confirmed;
        return true;
    }

    /** What a report is made of. */
    interface Listener {
        void meet(FaultKind kind, List<Position> positions);
    }

    /** With all at rest it is a deadlock, and with any spinning a livelock. One state may stand for both. */
    static void forEachWayToBeStuck(State state, Listener listener) {
        List<Position> resting = new ArrayList<>();
        List<Position> spinning = new ArrayList<>();
        for (Reach reach : state.reaches) {
            if (reach.resting != null) {
                resting.add(reach.resting);
            }
            Position position = reach.spinning == null ? reach.resting : reach.spinning;
            if (position != null) {
                spinning.add(position);
            }
        }
        if (resting.size() == state.reaches.length) {
            listener.meet(FaultKind.DEADLOCK, resting);
        }
        if (!spinning.equals(resting)) {
            listener.meet(FaultKind.LIVELOCK, spinning);
        }
    }
}
