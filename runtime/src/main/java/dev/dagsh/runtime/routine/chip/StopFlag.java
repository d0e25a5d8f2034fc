package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.routine.program.RunContext;

/** Ends a run on the chip, and keeps the first reason that anyone gave. */
public final class StopFlag {
    public enum Reason {
        RUNNING,
        FINISHED,
        KERNEL_FAILED,
        COHORT_TOO_WIDE,
        WINDOW_TOO_SMALL,
        HEAP_TOO_SMALL,
        MAP_FULL,
        DEP_POOL_TOO_SMALL,
        SPILL_POOL_TOO_SMALL
    }

    private static final int REASON_BITS = 4;
    private static final Reason[] REASONS = Reason.values();

    private final Cell cell;

    StopFlag(RunContext run) {
        Format reasons = Format.of(REASONS);
        cell = run.layout().cell("stop", word -> reasons.show(word % (1 << REASON_BITS)));
    }

    public boolean isSet() {
        return cell.isSet();
    }

    public void finish() {
        set(Reason.FINISHED, 0);
    }

    public void set(Reason reason, int task) {
        cell.cas(0, ((long) task << REASON_BITS) | reason.ordinal());
    }

    public Reason reason() {
        return REASONS[(int) cell.peek() % (1 << REASON_BITS)];
    }

    /** The task that an error is about. */
    public int task() {
        return (int) (cell.peek() >>> REASON_BITS);
    }
}
