package dev.dagsh.simulator.hazard.waits;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.routine.chip.Work;
import dev.dagsh.runtime.routine.program.Links;
import dev.dagsh.runtime.routine.program.Machine;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.hazard.OpOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The graph of one rank, or of several that have the same tasks, with what its waits can block. */
final class RankGraph {
    final RunContext run;
    final Work work;
    final OpOrder order;

    /** For each task, the types of core that its consumers can hold while it is placed and has not run. */
    private final int[] stagedTypes;

    private final Map<Integer, Blockade> blockades = new HashMap<>();

    RankGraph(Plan plan, Settings settings) {
        run = new Machine(settings, List.of(plan)).addChip();
        work = new Work(run, new Links(run));
        order = new OpOrder(plan);
        stagedTypes = new int[run.tasks()];
        for (int task = run.tasks() - 1; task >= 0; task--) {
            for (int producer : work.mayBeEarly(task) ? plan.producers(task) : new int[0]) {
                if (publishes(producer)) {
                    stagedTypes[producer] |= Blockade.claimsOf(run, task) | (isTmr() ? 0 : stagedTypes[task]);
                }
            }
        }
    }

    /** On tmr, a gated task publishes only once it is rung, so staging goes one edge deep. */
    boolean isTmr() {
        return run.settings().runtime() == RuntimeKind.TMR;
    }

    boolean publishes(int task) {
        return work.isFlagged(task) && run.task(task).on() != Shape.DUMMY;
    }

    int stagedTypes(int task) {
        return stagedTypes[task];
    }

    boolean waits(int task) {
        return run.task(task).hasWait() || run.task(task).waitsFor() != null;
    }

    Blockade blockade(int waiter) {
        return blockades.computeIfAbsent(waiter, task -> new Blockade(this, task));
    }
}
