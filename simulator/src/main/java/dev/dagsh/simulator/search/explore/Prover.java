package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Expands states for a search of every schedule.
 *
 * <p>It also shows that every run can end, with no record of the edges. Say that a state <i>advances</i> if some actor,
 * wherever in its spread it stands, can move to a state of the next level. A set of states with no way out would have a
 * deepest one, which does not advance. So only the few states that do not are given to {@link Exits}.
 */
final class Prover extends Expander {
    private final Sharing sharing;
    private final Movers movers;
    private final Exits exits;
    private State[] successors = new State[0];
    private Move[] moves = new Move[0];

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads that fetch ahead.
    private long fetched;

    /** @param whole spreads that take in every quiet step */
    Prover(Pass pass, Moves source, Spreads spreads, Spreads whole, KnownExits known) {
        super(pass, new Reaches(source, spreads));
        sharing = spreads.sharing;
        movers = new Movers(reaches);
        exits = new Exits(new Reaches(source, whole), sharing.isKnown() ? Set.of() : pass.sightings.allowed, known);
    }

    @Override
    void expand() {
        long toMove = movers.in(state);
        int count = 0;
        for (int actor = 0; actor < state.reaches.length; actor++) {
            if ((toMove >>> actor & 1) != 0) {
                count = collect(state.reaches[actor], count);
            }
        }
        for (int i = 0; i < count; i++) {
            fetched += pass.visited.prefetch(successors[i].fingerprint);
        }
        boolean advances = false;
        for (int i = 0; i < count; ) {
            int actor = moves[i].from.actor;
            boolean all = !state.reaches[actor].mayBeIdle();
            for (; i < count && moves[i].from.actor == actor; i++) {
                all &= add(moves[i], successors[i]);
            }
            advances |= all;
        }
        if (!advances) {
            requireExit();
        }
    }

    private int collect(Reach reach, int from) {
        int count = from;
        for (Move move : reach.moves) {
            if (move.fault != null) {
                meet(move.fault, move, List.of());
                continue;
            }
            if (count == moves.length) {
                moves = Arrays.copyOf(moves, count + 1);
                successors = Arrays.copyOf(successors, count + 1);
                successors[count] = new State(state.reaches.length);
            }
            moves[count] = move;
            follow(move, successors[count++]);
        }
        return count;
    }

    /** Whether the successor is of the next level. */
    private boolean add(Move move, State successor) {
        int level = pass.visited.add(successor.fingerprint, pass.level);
        if (level == Visited.NEW) {
            next.add(successor, 0, move);
        }
        return level == Visited.NEW || level == pass.level;
    }

    private void requireExit() {
        boolean isSettled = !sharing.isKnown() && pass.sightings.hasAllowed(FaultKind.LIVELOCK);
        if (isSettled || pass.hasFault() || reaches.spreads.wereCutShort) {
            return;
        }
        List<Position> trapped = exits.trapIn(state);
        if (trapped == null) {
            return;
        }
        if (sharing.isKnown() && !pass.sightings.allowed.isEmpty()) {
            sharing.giveUp();
        } else if (pass.keepsTrails) {
            // No run from there ends well, so this finds what becomes of them.
            new DepthFirst(reaches.moves, Spreads.Folding.ALL, pass.sightings)
                    .run(reader.trail, trapped, Long.MAX_VALUE);
        } else {
            pass.isTroubled = true;
        }
    }

    /** Leaving actors out is sound only while every run goes on to its end, which an allowed fault may keep it from. */
    @Override
    void meet(FaultKind kind, @Nullable Move move, List<Position> positions) {
        if (pass.sightings.allowed.contains(kind)) {
            sharing.giveUp();
        }
        super.meet(kind, move, positions);
    }
}
