package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's part in a {@link Pass}: it takes states from parcels, and adds those that follow from them. */
abstract class Expander {
    final Pass pass;
    final Reaches reaches;
    final Reporter reporter;
    final Parcel.Reader reader;
    /** The state that is being expanded. */
    final State state;

    final Parcel.Writer next;

    /** Its part of the next level. */
    final List<Parcel> made = new ArrayList<>();

    Expander(Pass pass, Reaches reaches) {
        this.pass = pass;
        this.reaches = reaches;
        reporter = new Reporter(reaches.moves, pass.sightings);
        reader = new Parcel.Reader(reaches);
        state = reader.state;
        next = new Parcel.Writer(reader, pass.keepsTrails, parcel -> {
            made.add(parcel);
            pass.count(parcel);
        });
    }

    final void begin() {
        state.standAt(pass.atlas.starts, reaches);
        pass.visited.add(state.fingerprint, pass.level);
        next.add(state, 0, null);
        flush();
    }

    final void expandAll(Parcel parcel) {
        reader.open(parcel);
        while (reader.next()) {
            if (state.isEnd(pass.atlas)) {
                judge(state.anyPositions());
                continue;
            }
            if (state.canBeStuck()) {
                Reporter.forEachWayToBeStuck(state, (kind, positions) -> meet(kind, null, positions));
            }
            expand();
        }
    }

    private void judge(List<Position> positions) {
        reaches.spreads.twins.compareAtEnd(positions, reaches.moves);
        FaultKind kind = reaches.moves.judge(positions);
        if (kind != null && !pass.sightings.letsPass(kind)) {
            meet(kind, null, List.of());
        }
    }

    /** Adds what follows from the state, which is no end. */
    abstract void expand();

    /** Makes that the state after the move. */
    final void follow(Move move, State after) {
        move.changes.make(reaches.cells);
        after.follow(state, move, reaches);
        move.changes.unmake(reaches.cells);
    }

    /** The fault comes of that move; or with none, of the state, with the actors at those positions. */
    void meet(FaultKind kind, @Nullable Move move, List<Position> positions) {
        if (pass.keepsTrails) {
            reporter.report(kind, () -> trailTo(move), positions);
        } else if (!pass.sightings.letsPass(kind)) {
            pass.isTroubled = true;
        }
    }

    final Trail trailTo(@Nullable Move move) {
        return move == null ? reader.trail : reader.trail.then(move);
    }

    void flush() {
        next.flush();
    }
}
