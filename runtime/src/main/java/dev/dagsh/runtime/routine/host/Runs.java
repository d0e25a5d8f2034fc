package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Layout;

/**
 * The queue of runs, under one lock. Any run takes submits, but only the active one is dispatched. It ends once a later
 * run has begun and all its own tasks have ended.
 */
final class Runs {
    final int count;

    private final Plan plan;
    private final Cell active;
    private final Cell newest;
    private final Cells unfinished;

    Runs(Plan plan, Layout layout) {
        this.plan = plan;
        int tasks = plan.graph().tasks().size();
        count = tasks == 0 ? 1 : plan.run(tasks - 1) + 1;
        active = layout.cell("active-run", Format.NUMBER);
        newest = layout.cell("newest-run", Format.NUMBER);
        unfinished = layout.cells("unfinished-in-run", count, Format.NUMBER, Format.NUMBER);
    }

    int active() {
        return count == 1 ? 0 : (int) active.load();
    }

    void submitted(int task) {
        if (count > 1) {
            newest.store(plan.run(task));
            tally(task, 1);
        }
    }

    void ended(int task) {
        if (count > 1) {
            tally(task, -1);
        }
    }

    private void tally(int task, int change) {
        unfinished.add(plan.run(task), change);
        int run = active();
        while (run < newest.load() && unfinished.load(run) == 0) {
            run++;
        }
        active.store(run);
    }

    /** Whether an earlier run holds the task back. It only peeks. */
    boolean isQueued(int task) {
        return plan.run(task) > active.peek();
    }
}
