package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.Chip;
import dev.dagsh.runtime.routine.chip.Defer;
import dev.dagsh.runtime.routine.chip.Doorbells;
import dev.dagsh.runtime.routine.chip.Publishing;
import dev.dagsh.runtime.routine.chip.Release;
import dev.dagsh.runtime.routine.chip.WaitListPoll;

/** The one thread that completes tasks: those that the schedulers hand it, deferred ones, and dummies. */
final class Resolver extends Routine<Resolver.Step> {
    enum Step {
        THEN_BOOT,
        CHECK_STOP,
        POP_FINISHED,
        POP_DUMMY,
        THEN_END_PASS
    }

    private final Local queue = local("queue");
    private final Frame frame;
    private final HbgRuntime hbg;
    private final Chip chip;
    private final Boot boot;
    private final Complete complete;
    private final Defer defer;
    private final WaitListPoll poll;

    Resolver(Frame frame, HbgRuntime hbg) {
        super(frame, "pass", Step.values());
        this.frame = frame;
        this.hbg = hbg;
        chip = hbg.chip;
        Release release = new Release(frame, chip, new Doorbells(frame, chip, new Publishing() {}));
        Seal wake = new Seal(frame, hbg, hbg.wakeLists, release::of);
        boot = new Boot(frame, hbg, wake.scan);
        complete = new Complete(frame, hbg, wake);
        defer = new Defer(frame, chip);
        poll = new WaitListPoll(frame, chip, complete::of);
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case THEN_BOOT -> call(boot, Step.CHECK_STOP);
            case CHECK_STOP -> {
                beginPass();
                yield chip.stop().isSet() ? done() : call(poll, Step.POP_FINISHED);
            }
            case POP_FINISHED -> {
                int task = hbg.finished.get(queue.get()).pop();
                if (task != TaskQueue.NONE) {
                    yield call(finish(task), step);
                }
                queue.set((queue.get() + 1) % hbg.finished.size());
                yield queue.isSet() ? step : chip.work().hasDummies() ? Step.POP_DUMMY : Step.THEN_END_PASS;
            }
            case POP_DUMMY -> {
                int task = chip.queues().dummies().pop();
                yield task != TaskQueue.NONE && chip.runDummy(task, frame)
                        ? call(finish(task), step)
                        : Step.THEN_END_PASS;
            }
            case THEN_END_PASS -> endPass(Step.CHECK_STOP);
        };
    }

    private Routine<?> finish(int task) {
        return hbg.run.isDeferred(task) ? defer.of(task) : complete.of(task);
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return Phrase.of("a scheduler to hand it a finished task");
    }
}
