package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.stream.IntStream;

/** Whether each task has really finished: by what its cores did, not by what the runtime believes. */
final class Progress {
    private final int[] parts;
    private final GhostCells finished;

    Progress(RunContext run) {
        parts = IntStream.range(0, run.tasks())
                .map(task -> run.parts(task) + (run.isDeferred(task) ? 1 : 0))
                .toArray();
        finished = run.layout().ghosts("parts-finished", run.tasks(), run.taskName(), Format.NUMBER);
        run.events().listen((event, task, core, block) -> finished.tally(task), Event.FINISHED, Event.FIRED);
    }

    boolean hasFinished(int task) {
        return finished.get(task) >= parts[task];
    }

    /** The same, unseen, for when no actor is left to race with. */
    boolean isOver(int task) {
        return finished.peek(task) >= parts[task];
    }
}
