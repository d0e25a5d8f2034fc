package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.settings.Defect;

/**
 * Rings a staged cohort once, when it is released and all its cores hold it in their running slots. Whoever makes
 * either of those true tries it.
 */
final class Rendezvous extends Routine<Rendezvous.Step> {
    enum Step {
        READ_RUNNING_CORES,
        READ_STAGED_CORES,
        CHECK_COHORT_RELEASED,
        TAKE_LATCH,
        THEN_RING
    }

    private final Local unmatched = local("unmatched");
    private final Local word = local("word");
    private final Subject task;
    private final EarlyCells early;
    private final int words;
    private final Doorbells doorbells;
    private final boolean usesLatch;

    Rendezvous(Frame frame, Chip chip, Doorbells doorbells) {
        super(frame, "rendezvous", Step.values());
        this.doorbells = doorbells;
        early = chip.early;
        words = chip.cores.maskWords;
        task = subject(chip.run.taskName());
        usesLatch = !chip.run.has(Defect.COHORT_RUNG_TWICE);
    }

    Rendezvous of(int cohort) {
        task.set(cohort);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int cohort = task.get();
        return switch (step) {
            // The count is stored after the mask, so reading it first never pairs it with half a mask.
            case READ_RUNNING_CORES -> {
                unmatched.set(early.runningCores.glance(cohort));
                yield unmatched.isSet() ? Step.READ_STAGED_CORES : done();
            }
            case READ_STAGED_CORES -> {
                unmatched.add(-Long.bitCount(early.stagedMask.glance(early.maskIndex(cohort, word.next()))));
                if (word.get() < words) {
                    yield step;
                }
                word.set(0);
                yield unmatched.isSet() ? done() : Step.CHECK_COHORT_RELEASED;
            }
            case CHECK_COHORT_RELEASED -> {
                if (!early.is(cohort, EarlyCells.State.RELEASED)) {
                    yield done();
                }
                yield usesLatch ? Step.TAKE_LATCH : Step.THEN_RING;
            }
            case TAKE_LATCH -> early.launchLatch.cas(cohort, 0, 1) ? Step.THEN_RING : done();
            case THEN_RING -> {
                if (word.get() == words) {
                    yield done();
                }
                long cores = early.stagedMask.peek(early.maskIndex(cohort, word.get()));
                yield call(doorbells.ring(cohort, word.next(), cores), step);
            }
        };
    }
}
