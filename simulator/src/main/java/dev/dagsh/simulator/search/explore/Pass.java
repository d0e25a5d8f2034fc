package dev.dagsh.simulator.search.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One breadth-first pass over the states, a level at a time. The threads share out each level's states. Which states a
 * level has does not depend on who expands them, so nor does anything that is decided between two levels.
 *
 * <p>A pass on several threads keeps no trails, and only notes that it has met a fault. A pass on one thread then finds
 * it again and reports it, so the fault that is shown is always the same.
 */
final class Pass {
    /** A level with fewer parcels than this for each thread is not worth waking it for. */
    private static final int PARCELS_PER_THREAD = 2;

    final Atlas atlas;
    final Sightings sightings;
    final boolean keepsTrails;
    final Visited visited = new Visited();
    /** That of the states which are being added. */
    int level;
    /** Whether it has met a fault that it could not report, for want of a trail. */
    volatile boolean isTroubled;

    private final Team team;
    private final Budget budget;
    private final @Nullable Expander[] expanders;
    private final Function<Moves, Expander> newExpander;
    private List<Parcel> waiting = List.of();

    Pass(
            Atlas atlas,
            Team team,
            Sightings sightings,
            boolean keepsTrails,
            BiFunction<Pass, Moves, Expander> expanderOf) {
        this.atlas = atlas;
        this.team = team;
        this.sightings = sightings;
        this.keepsTrails = keepsTrails;
        budget = atlas.budget;
        expanders = new Expander[keepsTrails ? 1 : team.size()];
        newExpander = moves -> expanderOf.apply(this, moves);
    }

    /** Makes the start of the run the first level. */
    void begin() {
        expander(0).begin();
        gather();
    }

    /** Counts new states, which are of the next level. */
    void count(Parcel parcel) {
        budget.take(parcel.bytes() + (long) parcel.states * Visited.BYTES_PER_STATE);
        budget.countStates(parcel.states);
    }

    boolean hasWaiting() {
        return !waiting.isEmpty();
    }

    /** Whether a fault has been met, or reported. */
    boolean hasFault() {
        return isTroubled || sightings.fault != null;
    }

    /** Expands the states that wait. The chore is done meanwhile, on the caller's thread. */
    void advance(Runnable chore) {
        work(waiting, chore, Expander::expandAll);
    }

    /** Has each parcel handled by some thread's expander, and then drops it. The states that this adds are one level. */
    void work(List<Parcel> parcels, Runnable chore, BiConsumer<Expander, Parcel> handle) {
        level++;
        long states = budget.states();
        int members = Math.max(1, Math.min(expanders.length, parcels.size() / PARCELS_PER_THREAD));
        Stretches<Parcel> stretches = new Stretches<>(parcels, members);
        boolean isBrokenOff = false;
        try {
            team.together(members, member -> {
                if (member == 0) {
                    chore.run();
                }
                Expander expander = expander(member);
                for (Parcel parcel = stretches.take(member);
                        parcel != null && sightings.fault == null;
                        parcel = stretches.take(member)) {
                    budget.checkIn();
                    handle.accept(expander, parcel);
                }
                expander.flush();
            });
        } catch (Budget.Spent spent) {
            isBrokenOff = spent.cut == Cut.MAX_MEMORY;
            throw spent;
        } finally {
            if (isBrokenOff || (!keepsTrails && sightings.fault != null)) {
                // How far the threads had come in this level is chance.
                budget.setStates(states);
            }
        }
        budget.giveBack(parcels.stream().mapToLong(Parcel::bytes).sum());
        gather();
    }

    /** Thread by thread, so that each thread's stretch of the next level is mostly of its own making. */
    private void gather() {
        waiting = new ArrayList<>();
        for (Expander expander : expanders) {
            if (expander != null) {
                waiting.addAll(expander.made);
                expander.made.clear();
            }
        }
    }

    private Expander expander(int member) {
        Expander expander = expanders[member];
        if (expander == null) {
            expander = newExpander.apply(new Moves(atlas, team.runOf(member)));
            expanders[member] = expander;
        }
        return expander;
    }
}
