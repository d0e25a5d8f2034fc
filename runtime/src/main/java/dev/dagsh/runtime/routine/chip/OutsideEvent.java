package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.program.KernelWaits;

/** Whatever a deferred task waits for, such as a transfer. It fires at any time after the task joins the wait list. */
final class OutsideEvent extends Routine<OutsideEvent.Step> {
    enum Step {
        TAKE_ARMED_EVENT,
        AWAIT_OTHER_TASK,
        FIRE_EVENT
    }

    private final Chip chip;
    private final Subject task;

    OutsideEvent(Frame frame, Chip chip) {
        super(frame, "event", Step.values());
        this.chip = chip;
        task = subject(chip.run.taskName());
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case TAKE_ARMED_EVENT -> {
                int armed = chip.waitList.armed.pop();
                if (armed == TaskQueue.NONE) {
                    yield await(step);
                }
                task.set(armed);
                yield chip.kernelWaits.awaitedBy(armed) == KernelWaits.NOBODY ? Step.FIRE_EVENT : Step.AWAIT_OTHER_TASK;
            }
            case AWAIT_OTHER_TASK -> chip.kernelWaits.mayFinish(task.get()) ? Step.FIRE_EVENT : await(step);
            case FIRE_EVENT -> {
                chip.waitList.fired.store(task.get(), 1);
                chip.waitList.firedCount.add(1);
                chip.run.events().emit(Event.FIRED, task.take());
                yield Step.TAKE_ARMED_EVENT;
            }
        };
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return step == Step.AWAIT_OTHER_TASK
                ? Phrase.of(chip.run.mention(chip.kernelWaits.awaitedBy(task.get())), " to run")
                : Phrase.of("a deferred task");
    }
}
