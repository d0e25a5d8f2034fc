package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Routine;
import org.jspecify.annotations.Nullable;

/** What one scheduler does that differs between tmr and hbg. Null means that there is nothing to do. */
public interface SchedulerDuties {
    /** This scheduler's own instance, since it rings doorbells too. */
    Doorbells doorbells();

    /** Every core of every block of the task has been collected; or if it defers its waits, the first. */
    Routine<?> finished(int task);

    default void passBegins() {}

    /** This pass has collected or placed a block. */
    default void foundWork() {}

    @Nullable
    Routine<?> afterCollecting();

    @Nullable
    Routine<?> afterPlacing();

    /** Shared reads: whether {@link #afterCollecting} would find an outside event that has fired. */
    default boolean hasOutsideNews() {
        return false;
    }

    /** A shared read: the task that now holds the window slot which this one was given. */
    default int holderOfSlot(int task) {
        return task;
    }
}
