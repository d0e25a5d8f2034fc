package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.host.HostRuntime.State;
import dev.dagsh.runtime.routine.program.Wires;
import dev.dagsh.runtime.settings.Defect;

/** Ends a task, and releases its consumers; or, if it failed, fails them too. One still BUILDING is left to its submit. */
final class Complete extends Routine<Complete.Step> {
    enum Step {
        SET_FINAL_STATE,
        THEN_NEXT_CONSUMER,
        RELEASE_CONSUMER,
        MARK_READY,
        PUSH_READY,
        FAIL_CONSUMER
    }

    private final Local nth = local("nth");
    private final Local failed = local("failed", Format.FLAG);
    private final Local task;
    /** The task, and then each of its consumers in turn. */
    private final Subject about;

    private final HostRuntime host;
    private final LetGo letGo;
    private final boolean takesLock;

    Complete(Frame frame, HostRuntime host, LetGo letGo) {
        super(frame, "complete", Step.values());
        this.host = host;
        this.letGo = letGo;
        about = subject(host.run.taskName());
        task = local("finished", host.run.taskName());
        takesLock = !host.run.has(Defect.READY_WHILE_BUILDING);
    }

    Complete of(int finished) {
        task.set(finished);
        about.set(finished);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        int c = about.get();
        return switch (step) {
            case SET_FINAL_STATE -> {
                failed.set(
                        host.state.load(t) != State.RUNNING || host.run.task(t).fails());
                if (failed.isSet()) {
                    host.firstError.cas(0, t + 1L);
                }
                host.state.store(t, failed.isSet() ? State.FAILED : State.COMPLETED);
                host.run.events().emit(failed.isSet() ? Event.FAILED : Event.COMPLETED, t);
                yield Step.THEN_NEXT_CONSUMER;
            }
            case THEN_NEXT_CONSUMER -> {
                int next = host.wires.nextOut(t, nth.get(), Wires.JOINED);
                if (next == Wires.NONE) {
                    yield handOver(letGo.of(t));
                }
                nth.set(next + 1L);
                about.set(host.wires.consumer(t, next));
                yield failed.isSet() ? Step.FAIL_CONSUMER : Step.RELEASE_CONSUMER;
            }
            // Under the consumer's lock, so that its count and its state are seen together.
            case RELEASE_CONSUMER -> {
                if (host.releases.add(c, 1) < host.producerCount.glance(c)) {
                    yield Step.THEN_NEXT_CONSUMER;
                }
                yield takesLock ? markReady(c) : Step.MARK_READY;
            }
            case MARK_READY -> markReady(c);
            case PUSH_READY -> {
                host.workers.groupOf(c).ready().push(c);
                yield Step.THEN_NEXT_CONSUMER;
            }
            case FAIL_CONSUMER -> {
                if (host.state.cas(c, State.PENDING, State.DOOMED)) {
                    host.completions.push(c);
                } else if (host.state.load(c) == State.BUILDING) {
                    host.producerFailed.store(c, 1);
                }
                yield Step.THEN_NEXT_CONSUMER;
            }
        };
    }

    private Step markReady(int c) {
        return host.state.cas(c, State.PENDING, State.READY) ? Step.PUSH_READY : Step.THEN_NEXT_CONSUMER;
    }
}
