package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.routine.hbg.HbgRuntime;
import dev.dagsh.runtime.routine.host.HostRuntime;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.TaskRuntime;
import dev.dagsh.runtime.routine.tmr.TmrRuntime;
import dev.dagsh.simulator.scene.check.Checkers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One rank of a {@link GraphModel}: its runtime, its kernels and its checkers. */
final class Device {
    final RunContext run;
    final TaskRuntime runtime;
    final KernelRuns kernels;

    final int startOfArena;

    /** Where the runtime's own cells end, and those of the kernels and checkers begin. */
    final int endOfArena;

    private final @Nullable Checkers checkers;

    Device(RunContext run, boolean checked) {
        this.run = run;
        startOfArena = run.layout().size();
        runtime = switch (run.settings().runtime()) {
            case HBG -> new HbgRuntime(run);
            case TMR -> new TmrRuntime(run);
            case HOST -> new HostRuntime(run);
        };
        endOfArena = run.layout().size();
        kernels = new KernelRuns(run);
        checkers = checked ? new Checkers(run, runtime) : null;
    }

    /** Rough counts of the steps that the protocols take for a task, a core of a block, and an edge. */
    long expectedSteps() {
        long steps = 20;
        for (int task = 0; task < run.tasks(); task++) {
            steps += 20
                    + (15L + run.counters().of(task).length) * run.parts(task)
                    + 3L * run.plan().promised(task).length;
        }
        return steps;
    }

    List<Table> describe() {
        List<Table> tables = new ArrayList<>(runtime.describe());
        if (run.machine().hasWaits()) {
            tables.add(run.counters().describe());
        }
        return tables;
    }

    void judge() {
        runtime.judge();
        if (checkers != null) {
            checkers.judge();
        }
    }
}
