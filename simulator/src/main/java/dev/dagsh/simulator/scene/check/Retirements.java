package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.routine.program.RunContext;

/** Which tasks have given up their slot and their memory. */
final class Retirements {
    private final GhostCells retired;

    Retirements(RunContext run) {
        retired = run.layout().ghosts("retired", run.tasks(), run.taskName(), Format.FLAG);
        run.events().listen((event, task, ring, unused) -> retired.set(task, 1), Event.RETIRED);
    }

    boolean has(int task) {
        return retired.get(task) != 0;
    }

    /** Points a fault at the step that retired the task. */
    Fault.Clue clue(int task) {
        return new Fault.Clue("See", retired.address(task));
    }
}
