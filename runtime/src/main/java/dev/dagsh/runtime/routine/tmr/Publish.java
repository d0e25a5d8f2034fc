package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.chip.Offer;
import dev.dagsh.runtime.routine.chip.PublishedCount;
import dev.dagsh.runtime.routine.chip.Publishing;
import dev.dagsh.runtime.routine.program.Wires;
import org.jspecify.annotations.Nullable;

/**
 * Counts a producer's cores once they can run: after their tokens, or if they are gated, after their doorbells. Whoever
 * counts the last tells the consumers, and offers each that has no other producer to wait for.
 */
final class Publish extends Routine<Publish.Step> implements Publishing {
    enum Step {
        COUNT_PUBLISHED,
        MARK_PUBLISHED,
        THEN_NEXT_CONSUMER,
        TELL_CONSUMER
    }

    private final Local cores = local("cores");
    private final Local nth = local("nth");
    private final Subject task;
    private final TmrRuntime tmr;
    private final PublishedCount count;
    private final Offer offer;

    Publish(Frame frame, TmrRuntime tmr) {
        super(frame, "publish", Step.values());
        this.tmr = tmr;
        task = subject(tmr.run.taskName());
        count = new PublishedCount(tmr.chip);
        offer = new Offer(frame, tmr.chip);
    }

    @Override
    public @Nullable Routine<?> afterTokens(int producer, int placed, boolean gated) {
        return gated ? null : afterRinging(producer, placed);
    }

    @Override
    public Routine<?> afterRinging(int producer, int rung) {
        task.set(producer);
        cores.set(rung);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int producer = task.get();
        return switch (step) {
            case COUNT_PUBLISHED -> count.add(producer, (int) cores.take()) ? Step.MARK_PUBLISHED : done();
            case MARK_PUBLISHED -> {
                tmr.hasPublished.store(producer, 1);
                yield Step.THEN_NEXT_CONSUMER;
            }
            case THEN_NEXT_CONSUMER -> {
                nth.set(tmr.wires.nextOut(producer, nth.get(), Wires.AWAITS_PUBLISH));
                yield nth.get() == Wires.NONE ? done() : Step.TELL_CONSUMER;
            }
            case TELL_CONSUMER -> {
                int consumer = tmr.wires.consumer(producer, nth.next());
                yield call(tmr.unpublished.add(consumer, -1) == 0 ? offer.of(consumer) : null, Step.THEN_NEXT_CONSUMER);
            }
        };
    }
}
