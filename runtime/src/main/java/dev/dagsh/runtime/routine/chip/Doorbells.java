package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import org.jspecify.annotations.Nullable;

/** Lets gated cores run, one at a time, by writing each its own token. */
public final class Doorbells extends Routine<Doorbells.Step> {
    /** The steps, as a trace names them. */
    public enum Step {
        RING
    }

    private final Local word = local("word");
    private final Local rung = local("rung");
    private final Subject task;
    private final Local cores;
    private final Chip chip;
    private final Publishing publishing;

    public Doorbells(Frame frame, Chip chip, Publishing publishing) {
        super(frame, "doorbells", Step.values());
        this.chip = chip;
        this.publishing = publishing;
        task = subject(chip.run.taskName());
        cores = local("cores", chip.cores.maskFormat());
    }

    Publishing publishing() {
        return publishing;
    }

    /** Rings the cores in one word of a task's mask; null if there are none. */
    @Nullable
    Doorbells ring(int gated, int maskWord, long bits) {
        if (bits == 0) {
            return null;
        }
        task.set(gated);
        word.set(maskWord);
        cores.set(bits);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        long left = cores.getLong();
        int core = word.get() * Long.SIZE + Long.numberOfTrailingZeros(left);
        long token = chip.cores.doorbellTable.glance(core);
        chip.cores.doorbell.store(core, token);
        chip.cores.emit(Event.RUNG, core, Token.of(task.get(), Token.block(token), true));
        cores.set(left & (left - 1));
        rung.add(1);
        if (cores.isSet()) {
            return Step.RING;
        }
        return handOver(chip.work.mustPublish(task.get()) ? publishing.afterRinging(task.get(), rung.get()) : null);
    }
}
