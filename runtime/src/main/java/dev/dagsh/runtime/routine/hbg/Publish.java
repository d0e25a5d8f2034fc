package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.chip.Offer;
import dev.dagsh.runtime.routine.chip.PublishedCount;
import dev.dagsh.runtime.routine.chip.Publishing;
import dev.dagsh.runtime.settings.Defect;
import org.jspecify.annotations.Nullable;

/**
 * Whoever places a producer's last block stores PUBLISHED before writing those tokens, so the store cannot follow
 * COMPLETED. After the tokens it seals the publish list, and offers each waiter that has no other producer to wait for.
 */
final class Publish extends Routine<Publish.Step> implements Publishing {
    enum Step {
        THEN_BEGIN,
        COUNT_PUBLISHED,
        STORE_PUBLISHED
    }

    private final Local cores = local("cores");
    private final Subject task;
    /** The task whose list this scheduler must seal once its tokens are written. */
    private final Local toSeal;
    /** Under the defect, the task whose store has been put off until after the next poll. */
    private final Local putOff;

    private final HbgRuntime hbg;
    private final PublishedCount count;
    private final Seal seal;
    private final boolean storesLate;

    Publish(Frame frame, HbgRuntime hbg) {
        super(frame, "publish", Step.values());
        this.hbg = hbg;
        task = subject(hbg.run.taskName());
        toSeal = frame.variable("to-seal", hbg.run.taskName().orNone());
        putOff = frame.variable("to-publish", hbg.run.taskName().orNone());
        count = new PublishedCount(hbg.chip);
        seal = new Seal(frame, hbg, hbg.publishLists, new Offer(frame, hbg.chip)::of);
        storesLate = hbg.run.has(Defect.PUBLISHED_OVERWRITES_COMPLETED);
    }

    @Override
    public Routine<?> beforeTokens(int producer, int placed) {
        task.set(producer);
        cores.set(placed);
        return this;
    }

    @Override
    public @Nullable Routine<?> afterTokens(int producer, int placed, boolean gated) {
        return toSeal.take() == 0 ? null : seal.of(producer);
    }

    @Nullable
    Routine<?> afterCollecting() {
        return putOff.isSet() ? beforeTokens((int) putOff.take() - 1, 0) : null;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case THEN_BEGIN -> cores.isSet() ? Step.COUNT_PUBLISHED : Step.STORE_PUBLISHED;
            case COUNT_PUBLISHED -> {
                if (!count.add(task.get(), cores.get())) {
                    yield done();
                }
                boolean late = storesLate && !putOff.isSet();
                (late ? putOff : toSeal).set(task.get() + 1L);
                yield late ? done() : Step.STORE_PUBLISHED;
            }
            case STORE_PUBLISHED -> {
                hbg.progress.store(task.get(), Progress.PUBLISHED);
                yield toSeal.isSet() ? done() : handOver(seal.of(task.get()));
            }
        };
    }
}
