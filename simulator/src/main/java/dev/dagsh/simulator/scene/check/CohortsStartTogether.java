package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.BitSet;
import java.util.stream.IntStream;

/** No block of a cohort starts while another is in a pending slot, and none takes one after a block has started. */
final class CohortsStartTogether {
    private final RunContext run;
    private final BitSet cohorts = new BitSet();
    private final GhostCells pending;
    private final GhostCells started;

    CohortsStartTogether(RunContext run) {
        this.run = run;
        IntStream.range(0, run.tasks()).filter(run::isCohort).forEach(cohorts::set);
        pending = run.layout().ghosts("cohort-pending", cohorts.length(), run.taskName(), Format.NUMBER);
        started = run.layout().ghosts("cohort-started", cohorts.length(), run.taskName(), Format.FLAG);
    }

    void attach() {
        if (!cohorts.isEmpty()) {
            run.events().listen(this::on, Event.PLACED_PENDING, Event.PROMOTED, Event.STARTED);
        }
    }

    private void on(Event event, int task, int core, long block) {
        if (!cohorts.get(task)) {
            return;
        }
        if (event != Event.STARTED) {
            pending.add(task, event == Event.PROMOTED ? -1 : 1);
        } else if (started.get(task) == 0) {
            started.set(task, 1);
        }
        if (started.get(task) != 0 && pending.get(task) > 0) {
            Phrase what = event == Event.STARTED
                    ? Phrase.of(" started on ", run.mentionActor(core), " while another waited in a pending slot.")
                    : Phrase.of(" took the pending slot of ", run.mentionActor(core), " after another had started.");
            throw new Fault(
                    FaultKind.SPLIT_COHORT, Phrase.of("Block " + block + " of the cohort ", run.mention(task), what));
        }
    }
}
