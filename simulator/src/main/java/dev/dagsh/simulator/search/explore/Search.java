package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.Run;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A depth-first search from one starting state, up to the first fault.
 *
 * <p>Nobody sleeps here: an actor that waits goes on polling, as real ones do, and its idle passes are loops of quiet
 * steps. The run is stuck if every actor can be in such a loop at once. Loops that do change cells are found as
 * strongly connected components, by Tarjan's method; one with no way out is a livelock.
 */
final class Search {
    private static final int BYTES_PER_VISIT = 128;

    private final Run run;
    private final int start;
    private final Budget budget;
    private final Sightings findings;
    private final boolean[] mustLeave;
    private final Path path;
    private final Stage stage;
    private final Reaches reaches;
    private final StateTable states;
    private final List<Visit> visits = new ArrayList<>();
    /** The states whose component is not yet whole, ascending. */
    private final IntArrayList unfinished = new IntArrayList();

    private final BitSet finished = new BitSet();
    private boolean metLoop;

    Search(Run run, int start, boolean reduces, Budget budget, Sightings findings) {
        this.run = run;
        this.start = start;
        this.budget = budget;
        this.findings = findings;
        Model model = run.model();
        model.reset(start);
        mustLeave = new boolean[model.actors().size()];
        path = new Path(model.memory().copyCells());
        stage = new Stage(model, start, path);
        Moves moves = new Moves(model, stage, path, budget);
        reaches = new Reaches(moves, path, budget, reduces);
        states = new StateTable(budget);
        for (int actor = 0; actor < mustLeave.length; actor++) {
            mustLeave[actor] = model.actors().get(actor).role().mustLeave();
            path.starts.add(moves.positionOf(actor));
        }
    }

    /** Whether steps that change cells can lead back to a state. */
    boolean metLoop() {
        return metLoop;
    }

    void run() {
        Visit first = visitAt(0);
        for (Position position : path.starts) {
            first.reaches[position.actor] = reaches.from(position);
            first.fingerprint.toggle(first.reaches[position.actor].spread.fingerprint);
            first.remaining += mustLeave[position.actor] && !position.hasLeft ? 1 : 0;
        }
        enter(first, states.numberOf(first.fingerprint), 0);
        while (findings.fault == null && !unfinished.isEmpty()) {
            Visit visit = visits.get(path.moves.size());
            Move move = visit.nextMove();
            if (move == null) {
                leave(visit);
            } else {
                follow(visit, move);
            }
        }
        if (reaches.wereCutShort()) {
            findings.cut = Cut.MAX_STEPS;
        }
    }

    private void follow(Visit from, Move move) {
        path.take(move);
        if (move.fault != null) {
            from.leadsOut = true;
            report(move.fault, List.of());
            path.takeBack();
            return;
        }
        Visit to = after(from, move);
        int known = states.size();
        int number = states.numberOf(to.fingerprint);
        if (number == known) {
            enter(to, number, move.from.actor);
            return;
        }
        if (finished.get(number)) {
            from.leadsOut = true;
        } else {
            metLoop = true;
            from.lowest = Math.min(from.lowest, number);
        }
        path.takeBack();
    }

    private Visit after(Visit from, Move move) {
        Visit to = visitAt(path.moves.size());
        int mover = move.from.actor;
        to.remaining = from.remaining - (move.to.hasLeft && mustLeave[mover] ? 1 : 0);
        to.changes = from.changes + (move.isQuiet() ? 0 : 1);
        to.fingerprint.assign(from.fingerprint);
        to.fingerprint.toggle(move.changes.difference);
        for (int actor = 0; actor < mustLeave.length; actor++) {
            Reach reach = from.reaches[actor];
            if (actor == mover || (reach.mask & move.changes.mask) != 0) {
                to.fingerprint.toggle(reach.spread.fingerprint);
                reach = actor == mover ? reaches.from(move.to) : reaches.from(reach.spread);
                to.fingerprint.toggle(reach.spread.fingerprint);
            }
            to.reaches[actor] = reach;
        }
        return to;
    }

    private Visit visitAt(int depth) {
        if (depth == visits.size()) {
            budget.take(BYTES_PER_VISIT + 4L * mustLeave.length);
            visits.add(new Visit(mustLeave.length));
        }
        return visits.get(depth);
    }

    private void enter(Visit visit, int number, int lastActor) {
        visit.begin(number, lastActor);
        unfinished.add(number);
        if (visit.remaining == 0) {
            visit.close();
            FaultKind kind = stage.judge(anyPositions(visit));
            if (kind != null) {
                report(kind, List.of());
            }
        } else if (visit.changes >= run.stepLimit()) {
            visit.close();
            findings.cut = Cut.MAX_STEPS;
        } else if (canBeStuck(visit)) {
            visit.leadsOut = true;
            reportStuck(visit);
        }
    }

    private void leave(Visit visit) {
        if (visit.lowest == visit.number) {
            if (!visit.leadsOut && !reaches.wereCutShort()) {
                report(FaultKind.LIVELOCK, anyPositions(visit));
            }
            visit.leadsOut = true;
            while (!finished.get(visit.number)) {
                finished.set(unfinished.popInt());
            }
        }
        if (!path.moves.isEmpty()) {
            path.takeBack();
            Visit before = visits.get(path.moves.size());
            before.lowest = Math.min(before.lowest, visit.lowest);
            before.leadsOut |= visit.leadsOut;
        }
    }

    private static boolean canBeStuck(Visit visit) {
        for (Reach reach : visit.reaches) {
            if (reach.resting == null && reach.spinning == null) {
                return false;
            }
        }
        return true;
    }

    /** With all at rest it is a deadlock, and with any spinning a livelock. One state may stand for both. */
    private void reportStuck(Visit visit) {
        List<Position> resting = new ArrayList<>();
        List<Position> spinning = new ArrayList<>();
        for (Reach reach : visit.reaches) {
            if (reach.resting != null) {
                resting.add(reach.resting);
            }
            Position position = reach.spinning == null ? reach.resting : reach.spinning;
            if (position != null) {
                spinning.add(position);
            }
        }
        if (resting.size() == visit.reaches.length) {
            report(FaultKind.DEADLOCK, resting);
        }
        if (findings.fault == null && !spinning.equals(resting)) {
            report(FaultKind.LIVELOCK, spinning);
        }
    }

    private static List<Position> anyPositions(Visit visit) {
        List<Position> positions = new ArrayList<>();
        for (Reach reach : visit.reaches) {
            positions.add(reach.first());
        }
        return positions;
    }

    /** The fault comes at the end of the path, with those actors at those positions. */
    private void report(FaultKind kind, List<Position> positions) {
        if (findings.letsPass(kind)) {
            return;
        }
        IntList schedule = Route.along(path, positions);
        Counterexample confirmed = new Rehearsal(run, start).confirm(schedule, kind);
        stage.reset();
        if (confirmed == null || findings.letsPass(confirmed.kind())) {
            findings.cut = Cut.UNCONFIRMED_FAULT;
        } else {
            findings.fault = confirmed;
        }
    }
}
