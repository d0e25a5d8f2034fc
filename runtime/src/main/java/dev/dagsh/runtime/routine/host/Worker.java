package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.program.KernelWaits;

/** Runs the task in its mailbox. The last worker of a group to finish queues the completion. */
final class Worker extends Routine<Worker.Step> {
    enum Step {
        START_TASK,
        AWAIT_OTHER_TASK,
        FINISH_TASK
    }

    private final Subject task;
    private final HostRuntime host;
    private final int me;

    Worker(Frame frame, HostRuntime host, int me) {
        super(frame, "work", Step.values());
        this.host = host;
        this.me = me;
        task = subject(host.run.taskName());
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case START_TASK -> {
                int given = (int) host.workers.mailbox.load(me) - 1;
                if (given < 0) {
                    yield await(step);
                }
                task.set(given);
                host.workers.mailbox.store(me, 0);
                host.workers.emit(Event.STARTED, given, me);
                yield host.kernelWaits.awaitedBy(given) == KernelWaits.NOBODY
                        ? Step.FINISH_TASK
                        : Step.AWAIT_OTHER_TASK;
            }
            case AWAIT_OTHER_TASK -> host.kernelWaits.mayFinish(task.get()) ? Step.FINISH_TASK : await(step);
            case FINISH_TASK -> {
                int t = task.take();
                int group = host.run.parts(t);
                if (group == 1 || host.workers.finished.add(t, 1) == group) {
                    host.completions.push(t);
                }
                host.kernelWaits.partFinished(t);
                host.workers.emit(Event.FINISHED, t, me);
                yield Step.START_TASK;
            }
        };
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return step == Step.START_TASK
                ? Phrase.of("a task")
                : Phrase.of(host.run.mention(host.kernelWaits.awaitedBy(task.get())), " to run");
    }
}
