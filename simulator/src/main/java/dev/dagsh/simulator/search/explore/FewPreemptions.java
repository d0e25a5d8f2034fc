package dev.dagsh.simulator.search.explore;

import java.util.ArrayList;
import java.util.List;

/**
 * A search from one starting state of the schedules with no preemption, then of those with one, and so on (Musuvathi
 * and Qadeer, 2007). Most faults need few. It uses no reduction, since each would blur the count.
 */
final class FewPreemptions {
    static final int NOT_EVEN_NONE = -1;

    private final Team team;
    private final Sightings sightings;
    private final Budget budget;
    private final int most;
    private List<Parcel> aside = new ArrayList<>();
    private int allowed;
    private int covered = NOT_EVEN_NONE;

    /** @param most {@link Integer#MAX_VALUE} to go on until the budget is spent */
    FewPreemptions(Team team, Sightings sightings, Budget budget, int most) {
        this.team = team;
        this.sightings = sightings;
        this.budget = budget;
        this.most = most;
    }

    /** Every schedule with at most so many preemptions has been tried, even if the search then threw. */
    int covered() {
        return covered;
    }

    void search(int start) {
        long statesBefore = budget.states();
        if (!isClean(start, false)) {
            budget.setStates(statesBefore);
            isClean(start, true);
        }
    }

    /** Returns false if it met a fault, and could not report it. */
    private boolean isClean(int start, boolean keepsTrails) {
        Atlas atlas = new Atlas(team.runOf(0).model(), start, budget);
        Spreads spreads = new Spreads(atlas, Spreads.Folding.NONE);
        Pass pass = new Pass(
                atlas,
                team,
                sightings,
                keepsTrails,
                (its, moves) -> new Preempter(its, new Reaches(moves, spreads), this));
        aside = new ArrayList<>();
        pass.begin();
        for (allowed = 0; finishes(pass, spreads); allowed++) {
            covered = aside.isEmpty() && most < Integer.MAX_VALUE ? most : allowed;
            if (aside.isEmpty()) {
                break;
            }
            List<Parcel> admitted = aside;
            aside = new ArrayList<>();
            pass.work(admitted, () -> {}, (expander, parcel) -> ((Preempter) expander).admitAll(parcel));
        }
        return !pass.isTroubled;
    }

    /** Whether it has tried all the schedules with as many preemptions as are now allowed, and met no fault. */
    private boolean finishes(Pass pass, Spreads spreads) {
        long limit = pass.level + team.runOf(0).stepLimit();
        while (pass.hasWaiting() && !pass.hasFault() && pass.level < limit && !spreads.wereCutShort) {
            pass.advance(() -> {});
        }
        if (!pass.hasFault() && (pass.hasWaiting() || spreads.wereCutShort)) {
            sightings.cut = Cut.MAX_STEPS;
        }
        return !pass.hasFault() && sightings.cut == null;
    }

    boolean allowsAnother() {
        return allowed < most;
    }

    void putAside(Parcel parcel) {
        synchronized (this) {
            aside.add(parcel);
        }
        budget.take(parcel.bytes());
    }
}
