package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;

/**
 * The barrier of {@code drain-retry-aba}: plain acknowledgements, then an election. A retry zeroes both, so a scheduler
 * that passed the barrier before the retry can win the election after it.
 */
final class UntaggedBarrier extends DrainBarrier<UntaggedBarrier.Step> {
    enum Step {
        ACKNOWLEDGE,
        AWAIT_ACKS,
        ELECT_LEADER,
        AWAIT_GO
    }

    UntaggedBarrier(Frame frame, Placer placer) {
        super(frame, placer, Step.values());
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case ACKNOWLEDGE -> {
                drain.acks.store(me, 1);
                yield Step.AWAIT_ACKS;
            }
            case AWAIT_ACKS -> allAcknowledged(1) ? Step.ELECT_LEADER : awaitOrLeave(step, !drain.acks.isSet(me));
            case ELECT_LEADER -> drain.leader.cas(0, me + 1L) ? done(COORDINATE) : Step.AWAIT_GO;
            case AWAIT_GO -> drain.go.load() == attempt.get() ? done(PLACE) : awaitOrLeave(step, !drain.leader.isSet());
        };
    }

    private Step awaitOrLeave(Step step, boolean wasReset) {
        return wasReset || runIsOver() ? done(LEAVE) : await(step);
    }

    @Override
    void retry() {
        close();
    }

    @Override
    void close() {
        DrainCells.clear(drain.acks);
        drain.leader.store(0);
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return step == Step.AWAIT_GO
                ? Phrase.of(chip.mentionScheduler(drain.leader.peek() - 1), ", the drain's leader, to say go")
                : Phrase.of(chip.mentionSchedulers(drain.acks, ack -> ack == 0), " to acknowledge the drain");
    }
}
