package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.settings.Defect;

/** Takes the next blocks of a task, against other schedulers who want them too. Its result is a range of blocks. */
final class BlockClaim extends Routine<BlockClaim.Step> {
    enum Step {
        READ_NEXT_BLOCK,
        CLAIM_BLOCKS
    }

    private static final int COUNT_BITS = 16;

    private final Local wanted = local("wanted");
    private final Local first = local("first");
    private final Local plainStore = local("plain-store", Format.FLAG);
    private final Subject task;
    private final Chip chip;
    private final boolean readyPathStores;

    BlockClaim(Frame frame, Chip chip) {
        super(frame, "claim", Step.values());
        this.chip = chip;
        task = subject(chip.run.taskName());
        readyPathStores = chip.run.has(Defect.BLOCK_CLAIM_NOT_ATOMIC);
    }

    BlockClaim upTo(int of, int blocks, boolean earlyOrCohort) {
        task.set(of);
        wanted.set(blocks);
        plainStore.set(readyPathStores && !earlyOrCohort);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case READ_NEXT_BLOCK -> {
                first.set(chip.nextBlock.glance(task.get()));
                yield available() == 0 ? done() : Step.CLAIM_BLOCKS;
            }
            case CLAIM_BLOCKS -> {
                if (!plainStore.isSet() && chip.nextBlock.glance(task.get()) != first.get()) {
                    yield Step.READ_NEXT_BLOCK;
                }
                chip.nextBlock.store(task.get(), first.getLong() + available());
                yield done(first.get() << COUNT_BITS | available());
            }
        };
    }

    private int available() {
        return Math.min(wanted.get(), chip.work.blocks(task.get()) - first.get());
    }

    static int first(int range) {
        return range >>> COUNT_BITS;
    }

    static int count(int range) {
        return range & ((1 << COUNT_BITS) - 1);
    }

    static int end(int range) {
        return first(range) + count(range);
    }

    static String show(long range) {
        return range == 0 ? "none" : first((int) range) + ".." + (end((int) range) - 1);
    }
}
