package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.Chip;
import dev.dagsh.runtime.routine.chip.Defer;
import dev.dagsh.runtime.routine.chip.Doorbells;
import dev.dagsh.runtime.routine.chip.Release;
import dev.dagsh.runtime.routine.chip.SchedulerDuties;
import dev.dagsh.runtime.routine.chip.WaitListPoll;
import org.jspecify.annotations.Nullable;

/** A tmr scheduler completes tasks itself, polls the wait list, runs dummies, and ends its pass by letting go and reclaiming. */
final class TmrDuties extends Routine<TmrDuties.Step> implements SchedulerDuties {
    enum Step {
        THEN_BEGIN,
        POP_DUMMY,
        THEN_RECLAIM
    }

    private final Frame frame;
    private final TmrRuntime tmr;
    private final Chip chip;
    private final Doorbells doorbells;
    private final Reclaim reclaim;
    private final HeldReferences held;
    private final Complete complete;
    private final Defer defer;
    private final WaitListPoll poll;

    TmrDuties(Frame frame, TmrRuntime tmr) {
        super(frame, "dummies", Step.values());
        this.frame = frame;
        this.tmr = tmr;
        chip = tmr.chip;
        doorbells = new Doorbells(frame, chip, new Publish(frame, tmr));
        reclaim = new Reclaim(frame, tmr);
        held = new HeldReferences(frame, tmr, new Unreference(frame, tmr, reclaim));
        complete = new Complete(frame, tmr, new Release(frame, chip, doorbells), held);
        defer = new Defer(frame, chip);
        poll = new WaitListPoll(frame, chip, complete::of);
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case THEN_BEGIN -> chip.work().hasDummies() ? Step.POP_DUMMY : letGoIfIdle();
            case POP_DUMMY -> {
                int dummy = chip.queues().dummies().pop();
                yield dummy != TaskQueue.NONE && chip.runDummy(dummy, frame)
                        ? call(finished(dummy), step)
                        : letGoIfIdle();
            }
            case THEN_RECLAIM -> handOver(reclaim.whenIdle());
        };
    }

    private Step letGoIfIdle() {
        return call(held.areDue() ? held : null, Step.THEN_RECLAIM);
    }

    @Override
    public void passBegins() {
        held.passBegins();
    }

    @Override
    public void foundWork() {
        held.foundWork();
    }

    @Override
    public Doorbells doorbells() {
        return doorbells;
    }

    @Override
    public Routine<?> finished(int task) {
        return tmr.run.isDeferred(task) ? defer.of(task) : complete.of(task);
    }

    @Override
    public @Nullable Routine<?> afterCollecting() {
        return chip.waitList().isUsed() ? poll : null;
    }

    @Override
    public Routine<?> afterPlacing() {
        return chip.work().hasDummies() || held.areDue() ? this : reclaim.whenIdle();
    }

    @Override
    public boolean hasOutsideNews() {
        return chip.waitList().hasFiredEntry();
    }

    @Override
    public int holderOfSlot(int task) {
        return (int) tmr.rings.of(task).holder.glance(tmr.rings.slot(task)) - 1;
    }
}
