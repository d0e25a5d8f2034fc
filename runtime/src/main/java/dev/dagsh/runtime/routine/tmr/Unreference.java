package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.tmr.TmrRuntime.State;

/** A completed task with no references becomes CONSUMED, under its lock. Whoever consumes it tries to reclaim it. */
final class Unreference extends Routine<Unreference.Step> {
    enum Step {
        THEN_BEGIN,
        DROP_REFERENCE,
        TEST_CONSUMED
    }

    private final Local drops = local("drops", Format.FLAG);
    private final Subject task;
    private final TmrRuntime tmr;
    private final Reclaim reclaim;

    Unreference(Frame frame, TmrRuntime tmr, Reclaim reclaim) {
        super(frame, "unreference", Step.values());
        this.tmr = tmr;
        this.reclaim = reclaim;
        task = subject(tmr.run.taskName());
    }

    Unreference drop(int referenced) {
        drops.set(true);
        return test(referenced);
    }

    /** For a task that has just completed, and whose references may be gone already. */
    Unreference test(int completed) {
        task.set(completed);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case THEN_BEGIN -> drops.take() != 0 ? Step.DROP_REFERENCE : Step.TEST_CONSUMED;
            case DROP_REFERENCE -> {
                long left = tmr.references.add(t, -1);
                tmr.run.events().emit(Event.REFERENCE_DROPPED, t);
                yield consumeIfUnused(left);
            }
            case TEST_CONSUMED -> consumeIfUnused(tmr.references.glance(t));
        };
    }

    private Step consumeIfUnused(long references) {
        if (references != 0 || !tmr.state.cas(task.get(), State.COMPLETED, State.CONSUMED)) {
            return done();
        }
        tmr.run.events().emit(Event.CONSUMED, task.get());
        return handOver(reclaim.afterConsuming(task.get()));
    }
}
