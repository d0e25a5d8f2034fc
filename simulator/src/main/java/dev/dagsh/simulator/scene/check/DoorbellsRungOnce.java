package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;

/** A core is rung for a task only while it holds a gated block of that task which nobody has rung. */
final class DoorbellsRungOnce {
    private final RunContext run;
    private final GhostCells unrung;

    DoorbellsRungOnce(RunContext run) {
        this.run = run;
        unrung = run.layout()
                .ghosts(
                        "unrung",
                        run.actors().size(),
                        run::actorName,
                        run.taskName().orNone());
    }

    void attach() {
        run.events().listen((event, task, core, block) -> unrung.set(core, task + 1L), Event.GATED);
        run.events().listen((event, task, core, block) -> ring(task, core), Event.RUNG);
    }

    private void ring(int task, int core) {
        long gated = unrung.get(core) - 1;
        if (gated != task) {
            Phrase harm =
                    gated < 0 ? Phrase.of(".") : Phrase.of(", and by now it holds ", run.mention(gated), " gated.");
            throw new Fault(
                    FaultKind.DOUBLE_DOORBELL,
                    Phrase.of(run.mentionActor(core), " was rung a second time for ", run.mention(task), harm));
        }
        unrung.set(core, 0);
    }
}
