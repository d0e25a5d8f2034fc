package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;

/** Each acknowledgement carries its attempt's number, so an old one never counts. Scheduler 0 coordinates. */
final class TaggedBarrier extends DrainBarrier<TaggedBarrier.Step> {
    enum Step {
        ACKNOWLEDGE,
        AWAIT_ACKS,
        AWAIT_GO
    }

    TaggedBarrier(Frame frame, Placer placer) {
        super(frame, placer, Step.values());
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case ACKNOWLEDGE -> {
                drain.acks.store(me, attempt.get());
                yield me == 0 ? Step.AWAIT_ACKS : Step.AWAIT_GO;
            }
            case AWAIT_ACKS -> allAcknowledged(attempt.get()) ? done(COORDINATE) : awaitOrLeave(step);
            case AWAIT_GO -> drain.go.load() == attempt.get() ? done(PLACE) : awaitOrLeave(step);
        };
    }

    private Step awaitOrLeave(Step step) {
        return drain.attempt.load() != attempt.get() || runIsOver() ? done(LEAVE) : await(step);
    }

    @Override
    void retry() {
        drain.attempt.add(1);
    }

    @Override
    protected Phrase waitsFor(Step step) {
        String which = "attempt " + attempt.get() + " of the drain";
        return step == Step.AWAIT_GO
                ? Phrase.of(chip.mentionScheduler(0), " to say go, in ", which)
                : Phrase.of(chip.mentionSchedulers(drain.acks, ack -> ack != attempt.get()), " to acknowledge ", which);
    }
}
