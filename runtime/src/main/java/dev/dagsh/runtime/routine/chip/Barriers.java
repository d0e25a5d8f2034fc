package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.graph.Barrier;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;

/** The barriers inside kernels. Each counts the cores that have arrived, and opens for each full round of them. */
final class Barriers {
    final Cells arrived;

    private final int[] parties;

    Barriers(RunContext run) {
        parties = new int[run.anyTask(task -> task.barrier() != null) ? run.tasks() : 0];
        for (int task = 0; task < parties.length; task++) {
            Barrier barrier = run.task(task).barrier();
            parties[task] = barrier == null
                    ? 0
                    : barrier.parties(run.task(task), run.settings().clusters());
        }
        arrived = run.layout().cells("at-barrier", parties.length, run.taskName(), Format.NUMBER);
    }

    /** How many cores open the task's barrier; 0 if it has none. */
    int parties(int task) {
        return parties.length == 0 ? 0 : parties[task];
    }

    /** Returns the count at which the barrier opens for this core. */
    long arrive(int task) {
        long round = (arrived.add(task, 1) - 1) / parties[task];
        return (round + 1) * parties[task];
    }

    /** In words that follow "waits for". */
    Phrase describe(int task, long opensAt) {
        long present = arrived.peek(task) - (opensAt - parties[task]);
        return Phrase.of(
                "its ",
                Phrase.cell(arrived.address(task), "barrier"),
                ", which " + present + " of " + parties[task] + " cores " + (present == 1 ? "has" : "have")
                        + " reached");
    }
}
