package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.program.Wires;

/** Drops the references of a task that has completed or failed: its own, and those on its producers. */
final class LetGo extends Routine<LetGo.Step> {
    enum Step {
        THEN_DROP_OWN,
        THEN_NEXT_PRODUCER,
        COUNT_DONE
    }

    private final Local nth = local("nth");
    private final Subject task;
    private final HostRuntime host;
    private final Unreference unreference;

    LetGo(Frame frame, HostRuntime host, Unreference unreference) {
        super(frame, "let-go", Step.values());
        this.host = host;
        this.unreference = unreference;
        task = subject(host.run.taskName());
    }

    LetGo of(int ended) {
        task.set(ended);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case THEN_DROP_OWN -> call(unreference.of(t), Step.THEN_NEXT_PRODUCER);
            case THEN_NEXT_PRODUCER -> {
                int next = host.wires.nextIn(t, nth.get(), Wires.HELD);
                nth.set(next + 1L);
                yield next == Wires.NONE ? Step.COUNT_DONE : call(unreference.of(host.wires.producer(t, next)), step);
            }
            case COUNT_DONE -> {
                host.unfinished.add(-1);
                host.runs.ended(t);
                yield done();
            }
        };
    }
}
