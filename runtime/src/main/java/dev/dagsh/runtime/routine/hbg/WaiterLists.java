package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.routine.program.RunContext;

/**
 * For each task, a list of the consumers that wait for it to reach some {@link Progress}. A waiter hangs on one
 * producer at a time. A task that has got there seals its list, so that nobody joins too late.
 */
final class WaiterLists {
    static final long SEALED = -1;

    final Progress awaited;
    /** The newest waiter plus one, zero, or {@link #SEALED}. */
    final Cells head;
    // These two belong to whoever has the waiter in hand.
    final Cells next;
    /** How many of a waiter's producers, newest first, have been seen to be there. It keeps rescans linear. */
    final Cells passed;

    WaiterLists(RunContext run, String name, Progress awaited) {
        this.awaited = awaited;
        Format waiter = run.taskName().orNone();
        head = run.perTask(
                name + "-list", Format.naming(value -> value == SEALED ? Phrase.of("sealed") : waiter.phrase(value)));
        next = run.layout().cells(name + "-next", Region.Kind.PRIVATE, run.tasks(), run.taskName(), waiter);
        passed = run.layout().cells(name + "-passed", Region.Kind.PRIVATE, run.tasks(), run.taskName(), Format.NUMBER);
    }
}
