package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;

/** Completes a task and wakes its waiters. After the last task, it ends the run. */
final class Complete extends Routine<Complete.Step> {
    enum Step {
        STORE_COMPLETED,
        THEN_COUNT,
        SET_STOP
    }

    private final Subject task;
    private final Local completed;
    private final HbgRuntime hbg;
    private final Seal wake;

    Complete(Frame frame, HbgRuntime hbg, Seal wake) {
        super(frame, "complete", Step.values());
        this.hbg = hbg;
        this.wake = wake;
        task = subject(hbg.run.taskName());
        completed = frame.variable("completed", Format.NUMBER);
    }

    Complete of(int finished) {
        task.set(finished);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case STORE_COMPLETED -> {
                hbg.progress.store(task.get(), Progress.COMPLETED);
                hbg.run.events().emit(Event.COMPLETED, task.get());
                yield call(wake.of(task.take()), Step.THEN_COUNT);
            }
            case THEN_COUNT -> completed.next() + 1 == hbg.run.tasks() ? Step.SET_STOP : done();
            case SET_STOP -> {
                hbg.chip.stop().finish();
                yield done();
            }
        };
    }
}
