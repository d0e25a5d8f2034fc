package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;

/** Puts a deferred task on the {@link WaitList}. */
public final class Defer extends Routine<Defer.Step> {
    /** The steps, as a trace names them. */
    public enum Step {
        LOCK_WAIT_LIST,
        ADD_TO_WAIT_LIST,
        UNLOCK_WAIT_LIST
    }

    private final Chip chip;
    private final Subject task;

    public Defer(Frame frame, Chip chip) {
        super(frame, "defer", Step.values());
        this.chip = chip;
        task = subject(chip.run.taskName());
    }

    public Defer of(int deferred) {
        task.set(deferred);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case LOCK_WAIT_LIST -> chip.waitList.lock.cas(0, 1) ? Step.ADD_TO_WAIT_LIST : await(step);
            case ADD_TO_WAIT_LIST -> {
                chip.waitList.add(task.take());
                yield Step.UNLOCK_WAIT_LIST;
            }
            case UNLOCK_WAIT_LIST -> {
                chip.waitList.lock.store(0);
                yield done();
            }
        };
    }

    @Override
    protected Phrase waitsFor(Step step) {
        Cell lock = chip.waitList.lock;
        return Phrase.of(
                chip.run.layout().mention(lock.address()),
                ", which holds ",
                lock.peek(),
                ", to defer ",
                chip.run.mention(task.get()));
    }
}
