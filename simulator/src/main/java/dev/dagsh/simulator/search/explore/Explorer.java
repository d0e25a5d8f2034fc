package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Scene;
import java.util.concurrent.CancellationException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Searches every schedule of a scene, from each of its starting states. */
public final class Explorer {
    /** A search that was cut off has as many states again for the schedules with few preemptions, within these. */
    private static final long FEWEST_STATES_AFTER_CUT = 50_000;

    private static final long MOST_STATES_AFTER_CUT = 5_000_000;

    private final Limits limits;
    private final Method method;
    private final Model model;
    private final Budget budget;
    private final Sightings sightings;
    private final Team team;
    private final BreadthFirst breadthFirst;

    private Explorer(Scene scene, Limits limits, Method method, LongConsumer progress) {
        this.limits = limits;
        this.method = method;
        model = scene.newModel();
        budget = new Budget(limits, progress, model::learntBytes);
        sightings = new Sightings(limits.allowed());
        team = new Team(scene, new Run(model, scene.settings()), limits.jobs(), budget);
        Scout scout = new Scout(scene, model.actors().size(), sightings);
        breadthFirst = new BreadthFirst(team, method, sightings, method.scouts() ? scout::keepUpWith : states -> {});
    }

    /**
     * An interrupt ends it early, with {@link Cut#INTERRUPTED}; the thread stays interrupted.
     *
     * @param progress is told the number of states so far, often, on the calling thread
     */
    public static Exploration explore(Scene scene, Limits limits, LongConsumer progress) {
        return explore(
                scene,
                limits,
                scene.settings().maxSteps().isPresent() ? Method.BEST.forStepLimit() : Method.BEST,
                progress);
    }

    static Exploration explore(Scene scene, Limits limits, Method method, LongConsumer progress) {
        Explorer explorer = new Explorer(scene, limits, method, progress);
        try (Team team = explorer.team) {
            Integer most = limits.preemptions();
            return most == null ? explorer.everySchedule() : explorer.fewPreemptions(most);
        }
    }

    private Exploration everySchedule() {
        untilCut(() -> {
            for (int start = 0; start < model.starts() && sightings.fault == null; start++) {
                search(new Atlas(model, start, budget));
            }
        });
        long states = budget.states();
        Cut cut = sightings.cut;
        if (sightings.fault != null || cut == null || cut == Cut.INTERRUPTED || cut == Cut.UNCONFIRMED_FAULT) {
            return result(states, cut, FewPreemptions.NOT_EVEN_NONE);
        }
        long allowance = Math.max(FEWEST_STATES_AFTER_CUT, Math.min(states, MOST_STATES_AFTER_CUT));
        int covered = cover(Integer.MAX_VALUE, Math.min(allowance, limits.maxStates()) / model.starts());
        return result(states, sightings.cut == Cut.INTERRUPTED ? Cut.INTERRUPTED : cut, covered);
    }

    private void search(Atlas atlas) {
        long statesBefore = budget.states();
        Cut cutBefore = sightings.cut;
        if (!searchDepthFirst(atlas)) {
            sightings.cut = cutBefore;
            breadthFirst.search(atlas, statesBefore);
        }
    }

    /** Returns false if the scene is too large for that. */
    private boolean searchDepthFirst(Atlas atlas) {
        Moves moves = new Moves(atlas, team.runOf(0));
        if (method.foldsQuietSteps()) {
            DepthFirst reduced = new DepthFirst(moves, Spreads.Folding.ALL, sightings);
            boolean isOver = reduced.run(Trail.START, atlas.starts, method.depthFirstStates());
            // A reduced state may lead out of a loop, and yet stand for some states that cannot.
            if (!isOver || !reduced.metLoop() || sightings.fault != null || sightings.hasAllowed(FaultKind.LIVELOCK)) {
                return isOver;
            }
            budget.dropTables();
        }
        return new DepthFirst(moves, Spreads.Folding.NONE, sightings)
                .run(Trail.START, atlas.starts, method.depthFirstStates());
    }

    private Exploration fewPreemptions(int most) {
        int covered = cover(most, null);
        return result(budget.states(), sightings.cut == null ? Cut.PREEMPTIONS : sightings.cut, covered);
    }

    /** Returns for how many preemptions it has tried every schedule from every start. */
    private int cover(int most, @Nullable Long statesForEachStart) {
        int covered = most;
        Cut cut = null;
        for (int start = 0; start < model.starts() && covered >= 0 && sightings.fault == null; start++) {
            if (statesForEachStart != null) {
                budget.setStates(0);
                budget.setMaxStates(statesForEachStart);
            }
            FewPreemptions search = new FewPreemptions(team, sightings, budget, covered);
            int from = start;
            sightings.cut = null;
            untilCut(() -> search.search(from));
            covered = search.covered();
            cut = sightings.cut == null ? cut : sightings.cut;
        }
        sightings.cut = cut;
        return covered;
    }

    private void untilCut(Runnable search) {
        try {
            search.run();
        } catch (Budget.Spent spent) {
            sightings.cut = spent.cut;
        } catch (CancellationException interrupted) {
            sightings.cut = Cut.INTERRUPTED;
        } catch (OutOfMemoryError full) {
            // Something else holds much of the heap. The search's tables went with the frames that held them.
            sightings.cut = Cut.MAX_MEMORY;
        }
    }

    private Exploration result(long states, @Nullable Cut cut, int covered) {
        Counterexample fault = sightings.fault;
        return new Exploration(
                states,
                model.starts(),
                fault,
                fault == null ? cut : null,
                sightings.allowedAndMet(),
                fault == null && covered >= 0 ? covered : null);
    }
}
