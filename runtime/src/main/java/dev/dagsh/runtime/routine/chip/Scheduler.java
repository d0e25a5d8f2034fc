package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;

/** A scheduler's pass: collect, take part in a drain, place ready work, and then place early work. */
final class Scheduler extends Routine<Scheduler.Step> {
    enum Step {
        AWAIT_BOOT,
        CHECK_STOP,
        THEN_AFTER_COLLECTING,
        CHECK_DRAIN,
        THEN_PLACE_READY,
        THEN_CONSIDER_EARLY,
        CHECK_READY_QUEUES,
        THEN_AFTER_PLACING,
        THEN_END_PASS
    }

    private final Chip chip;
    private final Slots slots;
    private final SchedulerDuties duties;
    private final Collect collect;
    private final Drain drain;
    private final Dispatch dispatch;
    private final boolean hasEarlyWork;

    Scheduler(Frame frame, Chip chip, int index, SchedulerDuties duties) {
        super(frame, "pass", Step.values());
        this.chip = chip;
        this.duties = duties;
        slots = chip.slots[index];
        hasEarlyWork = chip.work.hasEarlyWork();
        Placer placer = new Placer(frame, chip, index, duties);
        collect = new Collect(frame, placer);
        drain = new Drain(frame, placer);
        dispatch = new Dispatch(frame, placer);
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case AWAIT_BOOT -> chip.booted.isSet() ? Step.CHECK_STOP : await(step);
            case CHECK_STOP -> {
                beginPass();
                duties.passBegins();
                yield chip.stop.isSet() ? done() : collect();
            }
            case THEN_AFTER_COLLECTING -> afterCollecting();
            case CHECK_DRAIN -> {
                long phase = chip.drain.phase.load();
                if (phase == DrainCells.OPEN) {
                    yield call(drain, Step.CHECK_STOP);
                }
                yield phase == DrainCells.CLAIMED ? Step.THEN_END_PASS : placeReady();
            }
            case THEN_PLACE_READY -> placeReady();
            case THEN_CONSIDER_EARLY ->
                result() != CohortStart.WANTED_DRAIN && hasEarlyWork && slots.hasFreeSlot()
                        ? Step.CHECK_READY_QUEUES
                        : afterPlacing();
            case CHECK_READY_QUEUES ->
                chip.queues.nothingIsReady() ? call(dispatch.from(true), Step.THEN_AFTER_PLACING) : afterPlacing();
            case THEN_AFTER_PLACING -> afterPlacing();
            case THEN_END_PASS -> endPass(Step.CHECK_STOP);
        };
    }

    private Step collect() {
        Collect busy = collect.fromBusyCores();
        return busy == null ? afterCollecting() : call(busy, Step.THEN_AFTER_COLLECTING);
    }

    private Step afterCollecting() {
        return call(duties.afterCollecting(), chip.work.hasCohorts() ? Step.CHECK_DRAIN : Step.THEN_PLACE_READY);
    }

    private Step placeReady() {
        return call(dispatch.from(false), Step.THEN_CONSIDER_EARLY);
    }

    private Step afterPlacing() {
        Routine<?> duty = duties.afterPlacing();
        return duty == null ? endPass(Step.CHECK_STOP) : call(duty, Step.THEN_END_PASS);
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return Phrase.of(
                step == Step.AWAIT_BOOT ? "boot to end" : "a block to finish, or for work that it has room for");
    }
}
