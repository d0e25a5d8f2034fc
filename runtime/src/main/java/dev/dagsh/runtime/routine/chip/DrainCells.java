package dev.dagsh.runtime.routine.chip;

import static dev.dagsh.runtime.machine.Region.Kind.POOLED;

import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.routine.program.RunContext;

/** The shared state of the one drain, in pooled memory. */
final class DrainCells {
    static final long CLOSED = 0;
    static final long CLAIMED = 1;
    static final long OPEN = 2;
    static final Format PHASE = Format.words("closed", "claimed", "open");

    final Cell phase;
    final Cell attempt;
    final Cell cohort;
    /** The attempt whose placing may begin. */
    final Cell go;
    /** Only the untagged barrier elects one. */
    final Cell leader;

    final Cells acks;
    /** One more than the gated cores that took running slots, once that scheduler has placed its share. */
    final Cells reports;

    DrainCells(RunContext run) {
        Layout layout = run.layout();
        int schedulers = run.settings().schedulers();
        Format scheduler = index -> "sched" + index;
        phase = layout.cell("drain", POOLED, PHASE);
        attempt = layout.cell("drain.attempt", POOLED, Format.NUMBER);
        cohort = layout.cell("drain.cohort", POOLED, run.taskName().orNone());
        go = layout.cell("drain.go", POOLED, Format.NUMBER);
        leader = layout.cell("drain.leader", POOLED, scheduler.orNone());
        acks = layout.cells("drain.ack", POOLED, schedulers, scheduler, Format.NUMBER);
        reports = layout.cells("drain.report", POOLED, schedulers, scheduler, Format.NUMBER.orNone());
    }

    void initialise() {
        phase.store(CLOSED);
        attempt.store(0);
        cohort.store(0);
        go.store(0);
        leader.store(0);
        clear(acks);
        clear(reports);
    }

    static void clear(Cells perScheduler) {
        for (int scheduler = 0; scheduler < perScheduler.length(); scheduler++) {
            perScheduler.store(scheduler, 0);
        }
    }
}
