package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;

/** Nobody acts on a slot in the name of a task that has retired from it. */
final class SlotsNotStale {
    private final RunContext run;
    private final Retirements retirements;

    SlotsNotStale(RunContext run, Retirements retirements) {
        this.run = run;
        this.retirements = retirements;
    }

    void attach() {
        run.events().listen((event, task, other, unused) -> dropReference(task), Event.REFERENCE_DROPPED);
        run.events().listen((event, task, queued, unused) -> stage(task, queued), Event.POPPED_EARLY);
    }

    private void dropReference(int task) {
        if (retirements.has(task)) {
            throw new Fault(
                    FaultKind.STALE_SLOT,
                    Phrase.of(
                            "A reference to ",
                            run.mention(task),
                            " was dropped after ",
                            run.mention(task),
                            " had retired, so it landed on a slot that had been reset."),
                    retirements.clue(task));
        }
    }

    private void stage(int task, int queued) {
        if (retirements.has(queued)) {
            throw new Fault(
                    FaultKind.STALE_SLOT,
                    Phrase.of(
                            "An early-queue entry of ",
                            run.mention(queued),
                            ", which has retired, was used to stage ",
                            run.mention(task),
                            ", which now has its slot."),
                    retirements.clue(queued));
        }
    }
}
