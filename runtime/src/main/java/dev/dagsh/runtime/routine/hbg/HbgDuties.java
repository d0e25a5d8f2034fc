package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.Doorbells;
import dev.dagsh.runtime.routine.chip.SchedulerDuties;
import org.jspecify.annotations.Nullable;

/** An hbg scheduler completes nothing itself: it hands each finished task to the resolver. */
final class HbgDuties extends Routine<HbgDuties.Step> implements SchedulerDuties {
    enum Step {
        HAND_TO_RESOLVER
    }

    private final Subject task;
    private final TaskQueue toResolver;
    private final Publish publish;
    private final Doorbells doorbells;

    HbgDuties(Frame frame, HbgRuntime hbg, TaskQueue toResolver) {
        super(frame, "finish", Step.values());
        this.toResolver = toResolver;
        task = subject(hbg.run.taskName());
        publish = new Publish(frame, hbg);
        doorbells = new Doorbells(frame, hbg.chip, publish);
    }

    @Override
    protected Step advance(Step step) {
        toResolver.push(task.get());
        return done();
    }

    @Override
    public Routine<?> finished(int finished) {
        task.set(finished);
        return this;
    }

    @Override
    public Doorbells doorbells() {
        return doorbells;
    }

    @Override
    public @Nullable Routine<?> afterCollecting() {
        return publish.afterCollecting();
    }

    @Override
    public @Nullable Routine<?> afterPlacing() {
        return null;
    }
}
