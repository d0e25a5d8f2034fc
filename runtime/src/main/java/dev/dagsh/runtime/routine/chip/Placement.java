package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;

/**
 * Puts claimed blocks in a scheduler's slots and writes their tokens. All placing, ready or early, alone or in a
 * drain, ends here. Its result is how many gated cores took running slots.
 */
final class Placement extends Routine<Placement.Step> {
    enum Step {
        THEN_BEGIN,
        WRITE_TOKEN,
        THEN_PUBLISH,
        THEN_END
    }

    private final Local gated = local("gated", Format.FLAG);
    private final Local withPending = local("with-pending", Format.FLAG);
    private final Local range = local("blocks", BlockClaim::show);
    private final Local placed = local("placed");
    private final Local position = local("position");
    private final Local lanesLeft = local("lanes-left", Format.BITS);
    private final Local gatedRunning = local("gated-running");
    private final Subject task;

    private final Chip chip;
    private final Slots slots;
    private final SchedulerDuties duties;
    private final Publishing publishing;
    private final Staging staging;

    Placement(Frame frame, Chip chip, Slots slots, SchedulerDuties duties) {
        super(frame, "place", Step.values());
        this.chip = chip;
        this.slots = slots;
        this.duties = duties;
        task = subject(chip.run.taskName());
        publishing = duties.doorbells().publishing();
        staging = new Staging(frame, chip, duties.doorbells());
    }

    Placement of(int owner, int blocks, boolean gate, boolean pendingToo) {
        task.set(owner);
        range.set(blocks);
        gated.set(gate);
        withPending.set(pendingToo);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case THEN_BEGIN -> {
                if (BlockClaim.count(range.get()) == 0) {
                    yield done();
                }
                yield call(publishes() ? publishing.beforeTokens(task.get(), cores()) : null, Step.WRITE_TOKEN);
            }
            case WRITE_TOKEN -> {
                writeToken();
                duties.foundWork();
                if (placed.get() < BlockClaim.count(range.get())) {
                    yield Step.WRITE_TOKEN;
                }
                yield gated.isSet() ? call(staging.of(task.get()), Step.THEN_PUBLISH) : publish();
            }
            case THEN_PUBLISH -> publish();
            case THEN_END -> done(gatedRunning.get());
        };
    }

    private Step publish() {
        return publishes()
                ? call(publishing.afterTokens(task.get(), cores(), gated.isSet()), Step.THEN_END)
                : done(gatedRunning.get());
    }

    /** One core of one block. */
    private void writeToken() {
        if (!lanesLeft.isSet()) {
            int needs = chip.work.needs(task.get());
            position.set(slots.choose(needs, withPending.isSet()));
            lanesLeft.set(needs == Work.EITHER_AIV ? 1 : needs);
        }
        int at = position.get() + Integer.numberOfTrailingZeros(lanesLeft.get());
        int core = slots.coreAt(at);
        long token = Token.of(task.get(), BlockClaim.first(range.get()) + placed.get(), gated.isSet());
        boolean tookRunningSlot = slots.fill(at, token);
        chip.cores.token.store(core, token);
        if (gated.isSet()) {
            chip.cores.emit(Event.GATED, core, token);
            staging.note(core, token);
            gatedRunning.add(tookRunningSlot ? 1 : 0);
        }
        lanesLeft.set(lanesLeft.get() & (lanesLeft.get() - 1));
        if (!lanesLeft.isSet()) {
            position.set(0);
            placed.add(1);
        }
    }

    private boolean publishes() {
        return chip.work.mustPublish(task.get());
    }

    private int cores() {
        return BlockClaim.count(range.get()) * Integer.bitCount(chip.work.needs(task.get()));
    }
}
