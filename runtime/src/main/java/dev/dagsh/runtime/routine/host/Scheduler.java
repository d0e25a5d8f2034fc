package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.TaskQueue;

/** Handles completions, gives ready tasks to idle workers, and sleeps until a completion or a wake-up. */
final class Scheduler extends Routine<Scheduler.Step> {
    enum Step {
        POP_COMPLETION,
        ASSIGN_TASK,
        AWAIT_WAKE_UP
    }

    private final Local group = local("group");
    private final Local wakesSeen = local("wakes-seen");
    private final HostRuntime host;
    private final Workers workers;
    private final Complete complete;

    Scheduler(Frame frame, HostRuntime host) {
        super(frame, "pass", Step.values());
        this.host = host;
        workers = host.workers;
        complete = new Complete(frame, host, new LetGo(frame, host, new Unreference(frame, host)));
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case POP_COMPLETION -> {
                int task = host.completions.pop();
                if (task == TaskQueue.NONE) {
                    yield findGroup(0);
                }
                workers.free(task);
                yield call(complete.of(task), step);
            }
            case ASSIGN_TASK -> {
                Workers.Group takers = workers.groups.get(group.get());
                int task = workers.areFree(takers) ? takers.ready().pop() : TaskQueue.NONE;
                if (task == TaskQueue.NONE) {
                    yield findGroup(group.get() + 1);
                }
                host.state.store(task, HostRuntime.State.RUNNING);
                workers.assign(task);
                yield findGroup(group.get());
            }
            // It does not look at the ready queues here: whoever fills one must raise the counter.
            case AWAIT_WAKE_UP -> {
                long wakes = host.wakeCounter.load();
                if (wakes == wakesSeen.getLong() && host.completions.isEmpty()) {
                    yield host.stop.isSet() ? done() : await(step);
                }
                wakesSeen.set(wakes);
                yield Step.POP_COMPLETION;
            }
        };
    }

    /** The next group of the active run whose workers are idle. */
    private Step findGroup(int from) {
        int active = host.runs.active();
        for (int next = Math.max(from, workers.firstGroup(active)); next < workers.firstGroup(active + 1); next++) {
            if (workers.areIdle(workers.groups.get(next))) {
                group.set(next);
                return Step.ASSIGN_TASK;
            }
        }
        group.set(0);
        return Step.AWAIT_WAKE_UP;
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return Phrase.of("a completion, or for the wake counter to leave ", wakesSeen.get());
    }
}
