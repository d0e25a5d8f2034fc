package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.chip.EarlyCells.State;

/** Offers a task for early dispatch, once all its producers have published. */
public final class Offer extends Routine<Offer.Step> {
    /** The steps, as a trace names them. */
    public enum Step {
        BEGIN_STAGING,
        PUSH_EARLY,
        WITHDRAW_OFFER
    }

    private final Chip chip;
    private final Subject task;

    public Offer(Frame frame, Chip chip) {
        super(frame, "offer", Step.values());
        this.chip = chip;
        task = subject(chip.run.taskName());
    }

    public Offer of(int candidate) {
        task.set(candidate);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case BEGIN_STAGING ->
                chip.early.state.cas(task.get(), State.NONE, State.STAGING) ? Step.PUSH_EARLY : done();
            case PUSH_EARLY -> chip.queues.offerEarly(task.get()) ? done() : Step.WITHDRAW_OFFER;
            // The queue is full. Only the head start is lost.
            case WITHDRAW_OFFER -> {
                chip.early.state.cas(task.get(), State.STAGING, State.NONE);
                yield done();
            }
        };
    }
}
