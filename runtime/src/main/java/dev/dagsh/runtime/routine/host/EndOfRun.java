package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;

/** The orchestrator's last duty: wait for every task that it submitted, then stop the scheduler. */
final class EndOfRun extends Routine<EndOfRun.Step> {
    enum Step {
        AWAIT_ALL_TASKS,
        SET_STOP
    }

    private final HostRuntime host;

    EndOfRun(Frame frame, HostRuntime host) {
        super(frame, "end", Step.values());
        this.host = host;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case AWAIT_ALL_TASKS -> host.unfinished.isSet() ? await(step) : Step.SET_STOP;
            case SET_STOP -> {
                host.stop.store(1);
                yield done();
            }
        };
    }

    @Override
    protected Phrase waitsFor(Step step) {
        long tasks = host.unfinished.peek();
        return Phrase.of(tasks, tasks == 1 ? " task" : " tasks", " to finish");
    }
}
