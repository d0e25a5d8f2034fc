package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.chip.Release;
import dev.dagsh.runtime.routine.program.Wires;

/** Completes a task: releases its consumers, and queues it to let go of the producers whose memory it was using. */
final class Complete extends Routine<Complete.Step> {
    enum Step {
        MARK_COMPLETED,
        THEN_NEXT_CONSUMER,
        RELEASE_CONSUMER,
        THEN_COUNT
    }

    private final Local nth = local("nth");
    private final Subject task;
    private final TmrRuntime tmr;
    private final Wires wires;
    private final Release release;
    private final HeldReferences held;
    private final CountFinished count;

    Complete(Frame frame, TmrRuntime tmr, Release release, HeldReferences held) {
        super(frame, "complete", Step.values());
        this.tmr = tmr;
        this.release = release;
        this.held = held;
        task = subject(tmr.run.taskName());
        wires = tmr.wires;
        count = new CountFinished(frame, tmr);
    }

    Complete of(int finished) {
        task.set(finished);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case MARK_COMPLETED -> {
                tmr.state.store(t, TmrRuntime.State.COMPLETED);
                tmr.run.events().emit(Event.COMPLETED, t);
                yield Step.THEN_NEXT_CONSUMER;
            }
            case THEN_NEXT_CONSUMER -> {
                int next = wires.nextOut(t, nth.get(), Wires.JOINED);
                nth.set(Math.max(next, 0));
                yield next == Wires.NONE ? call(held.add(t), Step.THEN_COUNT) : Step.RELEASE_CONSUMER;
            }
            case RELEASE_CONSUMER -> {
                int consumer = wires.consumer(t, nth.next());
                yield call(
                        tmr.unreleased.add(consumer, -1) == 0 ? release.of(consumer) : null, Step.THEN_NEXT_CONSUMER);
            }
            case THEN_COUNT -> handOver(count);
        };
    }
}
