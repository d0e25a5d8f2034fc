package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expands states for a search of the schedules with few preemptions. A preemption is a switch away from an actor that
 * could have gone on: it has not left or gone to sleep, and is not spinning in vain.
 *
 * <p>A state's tag says whose turn it is: the actor's number plus one, or {@link #ANYBODY}. The pass goes on in that
 * actor's turn, and puts the state aside as anybody's, for when one more preemption is allowed.
 */
final class Preempter extends Expander {
    private static final int ANYBODY = 0;

    private final FewPreemptions search;
    private final Parcel.Writer later;
    private final State after;
    private final Fingerprint tagged = new Fingerprint();

    Preempter(Pass pass, Reaches reaches, FewPreemptions search) {
        super(pass, reaches);
        this.search = search;
        later = new Parcel.Writer(reader, pass.keepsTrails, search::putAside);
        after = new State(state.reaches.length);
    }

    @Override
    void expand() {
        if (reader.tag == ANYBODY) {
            for (Reach reach : state.reaches) {
                takeTurn(reach);
            }
            return;
        }
        takeTurn(state.reaches[reader.tag - 1]);
        if (search.allowsAnother()) {
            later.add(state, ANYBODY, null);
        }
    }

    private void takeTurn(Reach reach) {
        for (Move move : reach.moves) {
            if (move.fault != null) {
                meet(move.fault, move, List.of());
                continue;
            }
            follow(move, after);
            Reach mover = after.reaches[move.from.actor];
            boolean givesWay = move.sleeps || (mover.isSpent && mover.resting == null);
            add(after, givesWay ? ANYBODY : move.from.actor + 1, move);
        }
    }

    /** Adds those of the states put aside that have not been met with fewer preemptions. */
    void admitAll(Parcel parcel) {
        reader.open(parcel);
        while (reader.next()) {
            add(state, ANYBODY, null);
        }
    }

    private void add(State successor, int tag, @Nullable Move move) {
        tagged.assign(successor.fingerprint);
        if (tag != ANYBODY) {
            // Cells have the keys from zero up.
            tagged.add(-1, tag);
        }
        if (pass.visited.add(tagged, pass.level) == Visited.NEW) {
            next.add(successor, tag, move);
        }
    }

    /** The very steps of the trail have few preemptions, which a route through the same states might not. */
    @Override
    void meet(FaultKind kind, @Nullable Move move, List<Position> positions) {
        boolean isToReport = pass.keepsTrails && !pass.hasFault() && !pass.sightings.allowed.contains(kind);
        if (!isToReport
                || !reporter.confirm(
                        IntArrayList.toList(trailTo(move).moves().stream().mapToInt(Move::choice)), kind)) {
            super.meet(kind, move, positions);
        }
    }

    @Override
    void flush() {
        super.flush();
        later.flush();
    }
}
