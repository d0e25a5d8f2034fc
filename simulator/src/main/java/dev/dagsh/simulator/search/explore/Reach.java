package dev.dagsh.simulator.search.explore;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that one actor can get to by quiet steps while the shared cells stay as they are, and what it can do there. */
final class Reach {
    final Spread spread;
    /** The steps that the search must try. */
    final Move[] moves;
    /** Every step from its positions, the quiet ones too. */
    final Move[] steps;
    /** The cells that all this depends on, as in {@link Changes#maskOf}. */
    final long mask;
    /** A position where it has left, or from which it falls asleep. */
    final @Nullable Position resting;
    /** A position from which it takes quiet steps for ever. */
    final @Nullable Position spinning;
    /** Whether only quiet steps are left to it. */
    final boolean isSpent;

    private @Nullable Footprint footprint;
    private @Nullable List<Position> farthest;

    Reach(Spread spread, Move[] moves, QuietWalk walk, int[] reads) {
        this.spread = spread;
        this.moves = moves;
        steps = walk.steps.toArray(new Move[0]);
        mask = Changes.maskOf(reads);
        resting = walk.resting;
        spinning = walk.spinning;
        isSpent = walk.loud.isEmpty();
    }

    Footprint footprint() {
        Footprint known = footprint;
        if (known == null) {
            known = new Footprint(steps, true);
            footprint = known;
        }
        return known;
    }

    Position first() {
        return spread.positions[0];
    }

    /** Whether it may be where no step of its own leads anywhere. */
    boolean mayBeIdle() {
        return resting != null || spinning != null;
    }

    /** Some of its positions, such that quiet steps lead from every other to one of them. */
    List<Position> farthest() {
        List<Position> known = farthest;
        if (known == null) {
            known = findFarthest();
            farthest = known;
        }
        return known;
    }

    private List<Position> findFarthest() {
        List<Position> found = new ArrayList<>();
        Set<Position> covered = new HashSet<>();
        for (int i = steps.length - 1; i >= 0; i--) {
            if (covered.add(steps[i].from)) {
                found.add(steps[i].from);
                coverWaysInto(covered);
            }
        }
        return found.isEmpty() ? List.of(first()) : List.copyOf(found);
    }

    private void coverWaysInto(Set<Position> covered) {
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int i = steps.length - 1; i >= 0; i--) {
                grew |= steps[i].isQuiet() && covered.contains(steps[i].to) && covered.add(steps[i].from);
            }
        }
    }
}
