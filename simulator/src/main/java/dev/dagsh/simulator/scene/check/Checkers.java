package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.routine.program.TaskRuntime;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;

/** Every checker of one model. Each listens to events, keeps what it remembers in ghost cells, and throws a fault. */
public final class Checkers {
    private final RunContext run;
    private final Progress progress;

    /** Attaches them. The context must not be open yet. */
    public Checkers(RunContext run, TaskRuntime runtime) {
        this.run = run;
        progress = new Progress(run);
        new DependenciesHold(run, runtime, progress).attach();
        new BlocksPlacedOnce(run).attach();
        if (run.settings().hazards() == Settings.Hazards.FAIL) {
            new HazardsDoNotHappen(run, progress).attach();
        }
        if (run.onChip()) {
            new DoorbellsRungOnce(run).attach();
            new CohortsStartTogether(run).attach();
        }
        if (run.settings().runtime() == RuntimeKind.TMR) {
            Retirements retirements = new Retirements(run);
            new SlotsNotStale(run, retirements).attach();
            new MemoryOutlivesUse(run, retirements).attach();
            new AllocationsApart(run, retirements).attach();
        }
    }

    /** For a run that ended with no error: the runtime may not leave while a task has still to run. */
    public void judge() {
        for (int task = 0; task < run.tasks(); task++) {
            if (!progress.isOver(task)) {
                throw new Fault(
                        FaultKind.DEADLOCK,
                        Phrase.of("Every thread has left, but ", run.mention(task), " has not finished."));
            }
        }
    }
}
