package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Actor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The reduction by independent writes: it tells one thread whose moves it must try in a state.
 *
 * <p>Take some actors, such that no other can change what their next steps read, or use what those steps change, before
 * one of them has moved. Whatever the others do first, those steps could have come before it to the same effect. So only
 * they need be tried (a stubborn set). That is sound as long as every run can end, which the search shows anyway
 * (Valmari, "Stop it, and be stubborn!", 2015).
 *
 * <p>{@link Sharing} says what an actor may ever do. For a core there is a closer bound, its <i>future</i>: all that it
 * can do by itself. That is all that it can do, if only actors of the set could disturb it.
 */
final class Movers {
    private static final int MOST_MOVES_AHEAD = 16;

    private final Atlas atlas;
    private final Sharing sharing;
    private final Reaches reaches;
    private final long[] cells;
    private final Uses reads;
    private final long everybody;
    /** Those that the run does not wait for. */
    private final long servants;

    private final long lonelyCores;
    /** By actor, those found so far for the state in hand. */
    private final @Nullable Footprint[] futures;

    private long hasFuture;

    Movers(Reaches reaches) {
        this.reaches = reaches;
        atlas = reaches.moves.atlas;
        sharing = reaches.spreads.sharing;
        cells = reaches.cells;
        reads = new Uses(cells.length);
        futures = new Footprint[atlas.actors()];
        everybody = maskOf(actor -> true);
        servants = maskOf(actor -> !atlas.roles[actor].mustLeave());
        lonelyCores = maskOf(actor -> atlas.roles[actor] == Actor.Role.CORE && sharing.kinOf(actor) == 1L << actor);
    }

    private long maskOf(IntPredicate actors) {
        return IntStream.range(0, Math.min(atlas.actors(), Long.SIZE))
                .filter(actors)
                .mapToLong(actor -> 1L << actor)
                .sum();
    }

    /**
     * A bit for each actor: of the sets that will do, the one with the fewest moves. Each has an actor that must leave,
     * so the run cannot end before one of the set has moved. The cells must be the state's.
     */
    long in(State state) {
        if (!sharing.isKnown()) {
            return Sharing.EVERYBODY;
        }
        hasFuture = 0;
        long best = everybody;
        int fewest = state.movesOf(best);
        for (long seeds = everybody & ~servants; seeds != 0 && fewest > 1; ) {
            long seed = sharing.kinOf(Long.numberOfTrailingZeros(seeds));
            seeds &= ~seed;
            long set = state.movesOf(seed) == 0 ? everybody : closure(seed, state);
            if (set != everybody && state.movesOf(set) < fewest) {
                best = set;
                fewest = state.movesOf(set);
            }
        }
        if (best != everybody) {
            relyOn(best, state);
        }
        return best;
    }

    private long closure(long seed, State state) {
        long set = seed;
        int holdingUp = 0;
        boolean mayLeave = false;
        for (long done = 0; done != set && set != everybody; ) {
            int actor = Long.numberOfTrailingZeros(set & ~done);
            done |= 1L << actor;
            Footprint next = state.reaches[actor].footprint();
            long conflicts = sharing.conflictsOf(next, cells).all & everybody;
            set |= conflicts & ~lonelyCores;
            for (long cores = conflicts & ~set; cores != 0; cores &= cores - 1) {
                int core = Long.numberOfTrailingZeros(cores);
                set |= staysClear(core, next, set, state) ? 0 : 1L << core;
            }
            mayLeave |= next.mayLeave;
            holdingUp += atlas.holdsUpEnd(state.reaches[actor].first()) ? 1 : 0;
            if (done == set && mayLeave && holdingUp < 2) {
                // That may end the run for those that only serve.
                set |= servants;
            }
        }
        return set;
    }

    private boolean staysClear(int core, Footprint steps, long set, State state) {
        Footprint future = futures[core];
        if (future == null || (hasFuture >>> core & 1) == 0) {
            future = futureOf(state.reaches[core]);
            futures[core] = future;
            hasFuture |= 1L << core;
        }
        long disturbing = sharing.conflictsOf(future, cells).disturbing & everybody;
        return (disturbing & ~set & ~(1L << core)) == 0 && future.commutesWith(steps);
    }

    private Footprint futureOf(Reach reach) {
        Footprint future = reach.spread.futures.find(cells);
        if (future == null) {
            List<Move> steps = new ArrayList<>();
            boolean areAll = lookAhead(reach, steps, MOST_MOVES_AHEAD) >= 0;
            future = new Footprint(steps.toArray(new Move[0]), areAll);
            reads.begin();
            steps.forEach(step -> reads.addAll(step.reads));
            reaches.spreads.cache.add(
                    reach.spread.futures, reads.addresses(), cells, future, Footprint.bytesFor(cells.length));
        }
        return future;
    }

    /** Returns how many moves it had left; less than none if it ran out. */
    private int lookAhead(Reach reach, List<Move> steps, int movesLeft) {
        steps.addAll(Arrays.asList(reach.steps));
        int left = movesLeft;
        for (Move move : reach.moves) {
            if (move.fault == null && --left >= 0) {
                move.changes.make(cells);
                left = lookAhead(reaches.from(move.to), steps, left);
                move.changes.unmake(cells);
            }
        }
        return left;
    }

    private void relyOn(long set, State state) {
        for (long rest = set | hasFuture; rest != 0; rest &= rest - 1) {
            int actor = Long.numberOfTrailingZeros(rest);
            Footprint future = futures[actor];
            boolean isLeftOut = (set >>> actor & 1) == 0;
            sharing.relyOn(isLeftOut && future != null ? future : state.reaches[actor].footprint(), cells);
        }
    }
}
