package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.simulator.hazard.HazardPairs;
import dev.dagsh.simulator.hazard.Race;
import java.util.function.IntPredicate;

/** Under {@code hazards fail}: of two tasks with a hazard, the one submitted first finishes before the other starts. */
final class HazardsDoNotHappen {
    private final RunContext run;
    private final HazardPairs hazards;
    private final IntPredicate unfinished;
    private final GhostCells started;

    HazardsDoNotHappen(RunContext run, Progress progress) {
        this.run = run;
        hazards = HazardPairs.byPromisedEdges(run.plan());
        unfinished = task -> !progress.hasFinished(task);
        started = run.layout().ghosts("accesses-started", run.tasks(), run.taskName(), Format.FLAG);
    }

    void attach() {
        run.events().listen((event, task, core, block) -> start(task), Event.STARTED);
    }

    private void start(int task) {
        if (started.get(task) != 0) {
            return;
        }
        started.set(task, 1);
        int rival = hazards.findRival(task, unfinished);
        if (rival >= 0) {
            Race race = hazards.race(rival, task);
            Phrase when = started.peek(rival) != 0
                    ? Phrase.of(" started while ", run.mention(rival), " was still running.\n")
                    : Phrase.of(" started before ", run.mention(rival), ", which was submitted first.\n");
            throw new Fault(
                    FaultKind.DATA_RACE, Phrase.of(run.mention(task), when, race, ", and nothing orders them."));
        }
    }
}
