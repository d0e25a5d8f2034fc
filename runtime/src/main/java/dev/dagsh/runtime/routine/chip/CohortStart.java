package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.EarlyCells.State;

/**
 * Pops a cohort, and either places all of it on this scheduler's cores or opens the drain. A ready cohort needs idle
 * cores. An early one is gated, so it may count pending slots too.
 */
final class CohortStart extends Routine<CohortStart.Step> {
    enum Step {
        POP_COHORT,
        TAKE_OWNERSHIP,
        CHECK_STAGING,

        CHECK_NO_DRAIN,
        THEN_PLACE_ALONE,
        THEN_AFTER_PLACING,
        STORE_OWN_RUNNING_CORES,

        CLAIM_DRAIN,
        RAISE_ATTEMPT,
        STORE_COHORT,
        OPEN_DRAIN,

        GIVE_UP_OWNERSHIP,
        RECHECK_STAGING,
        RETURN_EARLY_COHORT,
        RETURN_READY_COHORT
    }

    /** The result if a drain is now under way, or the cohort was given up: the scheduler's pass should end. */
    static final int WANTED_DRAIN = 1;

    private final Local isEarly = local("early", Format.FLAG);
    private final Local gatedRunning = local("gated-running");
    private final Subject task;
    private final Placer placer;
    private final Chip chip;
    private final EarlyCells early;
    private final DrainCells drain;

    CohortStart(Frame frame, Placer placer) {
        super(frame, "cohort", Step.values());
        this.placer = placer;
        chip = placer.chip;
        early = chip.early;
        drain = chip.drain;
        task = subject(chip.run.taskName());
    }

    CohortStart from(boolean earlySource) {
        isEarly.set(earlySource);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int cohort = task.get();
        return switch (step) {
            case POP_COHORT -> pop();
            case TAKE_OWNERSHIP -> early.owner.cas(cohort, 0, EarlyCells.OWNED) ? Step.CHECK_STAGING : done();
            case CHECK_STAGING -> early.is(cohort, State.STAGING) ? chooseWay() : Step.GIVE_UP_OWNERSHIP;

            case CHECK_NO_DRAIN ->
                drain.phase.load() == DrainCells.CLOSED
                        ? call(placer.claim.upTo(cohort, chip.work.blocks(cohort), true), Step.THEN_PLACE_ALONE)
                        : Step.CLAIM_DRAIN;
            case THEN_PLACE_ALONE ->
                call(placer.placement.of(cohort, result(), isEarly.isSet(), isEarly.isSet()), Step.THEN_AFTER_PLACING);
            case THEN_AFTER_PLACING -> {
                gatedRunning.set(result());
                yield isEarly.isSet() ? Step.STORE_OWN_RUNNING_CORES : done();
            }
            case STORE_OWN_RUNNING_CORES -> {
                early.runningCores.store(cohort, gatedRunning.get());
                yield handOver(placer.rendezvous.of(cohort));
            }

            case CLAIM_DRAIN -> {
                if (drain.phase.cas(DrainCells.CLOSED, DrainCells.CLAIMED)) {
                    yield Step.RAISE_ATTEMPT;
                }
                yield isEarly.isSet() ? Step.GIVE_UP_OWNERSHIP : Step.RETURN_READY_COHORT;
            }
            case RAISE_ATTEMPT -> {
                drain.attempt.add(1);
                yield Step.STORE_COHORT;
            }
            case STORE_COHORT -> {
                drain.cohort.store(cohort + 1L);
                yield Step.OPEN_DRAIN;
            }
            case OPEN_DRAIN -> {
                drain.phase.store(DrainCells.OPEN);
                yield done(WANTED_DRAIN);
            }

            // A release that found an owner left the routing to it.
            case GIVE_UP_OWNERSHIP ->
                (early.owner.exchange(cohort, 0) & EarlyCells.READY) != 0
                        ? Step.RETURN_READY_COHORT
                        : Step.RECHECK_STAGING;
            case RECHECK_STAGING -> early.is(cohort, State.STAGING) ? Step.RETURN_EARLY_COHORT : done(WANTED_DRAIN);
            case RETURN_EARLY_COHORT -> {
                chip.queues.offerEarly(cohort);
                yield done(WANTED_DRAIN);
            }
            case RETURN_READY_COHORT -> {
                chip.queues.pushReady(cohort);
                yield done(WANTED_DRAIN);
            }
        };
    }

    private Step pop() {
        int cohort = chip.queues.of(Work.Kind.COHORT, isEarly.isSet()).pop();
        if (cohort == TaskQueue.NONE) {
            return done();
        }
        task.set(cohort);
        if (isEarly.isSet()) {
            return Step.TAKE_OWNERSHIP;
        }
        chip.run.events().emit(Event.POPPED_READY, cohort);
        return chooseWay();
    }

    private Step chooseWay() {
        int room = placer.slots.room(chip.work.needs(task.get()), isEarly.isSet());
        return room >= chip.work.blocks(task.get()) ? Step.CHECK_NO_DRAIN : Step.CLAIM_DRAIN;
    }
}
