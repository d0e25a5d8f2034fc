package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.host.HostRuntime.State;
import dev.dagsh.runtime.routine.program.MapWalk;
import dev.dagsh.runtime.routine.program.Orchestrator;
import dev.dagsh.runtime.routine.program.Wires;
import dev.dagsh.runtime.settings.Defect;

/** Builds a task while its producers run: infers them, joins each, and only then says how many it has. */
final class Submit extends Routine<Submit.Step> {
    enum Step {
        TAKE_SLOT,
        THEN_FIND_PRODUCER,
        JOIN_PRODUCER,
        PUBLISH_COUNT,
        LEAVE_BUILDING,
        PUSH_READY,
        WAKE_SCHEDULER
    }

    private final Local nth = local("nth");
    private final Local unfinishedProducers = local("unfinished-producers");
    private final Local isReady = local("ready", Format.FLAG);
    private final Subject task;
    private final HostRuntime host;
    private final Wires wires;
    private final MapWalk map;
    private final LetGo letGo;
    private final boolean completionTakesLock;
    private final boolean wakesScheduler;
    private final boolean looksAgainForFailure;

    Submit(Frame frame, HostRuntime host, MapWalk map, LetGo letGo) {
        super(frame, "submit", Step.values());
        this.host = host;
        this.map = map;
        this.letGo = letGo;
        task = subject(host.run.taskName());
        wires = host.wires;
        completionTakesLock = !host.run.has(Defect.READY_WHILE_BUILDING);
        wakesScheduler = !host.run.has(Defect.MISSED_WAKEUP);
        looksAgainForFailure = !host.run.has(Defect.FAILED_PRODUCER_FORGOTTEN);
    }

    Submit of(int submitted) {
        task.set(submitted);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case TAKE_SLOT -> takeSlot(t);
            case THEN_FIND_PRODUCER -> {
                int next = wires.nextIn(t, nth.get(), Wires.FOUND);
                nth.set(Math.max(next, 0));
                yield next == Wires.NONE ? Step.PUBLISH_COUNT : Step.JOIN_PRODUCER;
            }
            case JOIN_PRODUCER -> {
                join(wires.links().in(t, nth.next()));
                yield Step.THEN_FIND_PRODUCER;
            }
            case PUBLISH_COUNT -> {
                // A failed producer may have been consumed, and so never been met: only the first error tells of it.
                if (looksAgainForFailure ? host.firstError.isSet() : host.producerFailed.load(t) != 0) {
                    host.state.store(t, State.FAILED);
                    host.run.events().emit(Event.FAILED, t);
                    yield handOver(letGo.of(t));
                }
                host.producerCount.store(t, unfinishedProducers.get());
                isReady.set(host.releases.glance(t) >= unfinishedProducers.take());
                // A lock makes one step of two only against those who take it too.
                yield completionTakesLock ? leaveBuilding(t) : Step.LEAVE_BUILDING;
            }
            case LEAVE_BUILDING -> leaveBuilding(t);
            case PUSH_READY -> {
                host.workers.groupOf(t).ready().push(t);
                yield wakesScheduler ? Step.WAKE_SCHEDULER : done();
            }
            case WAKE_SCHEDULER -> {
                host.wakeCounter.add(1);
                yield done();
            }
        };
    }

    private Step takeSlot(int t) {
        if (host.workers.neededBy(t) > host.workers.count) {
            host.firstError.cas(0, t + 1L);
        }
        if (host.firstError.isSet()) {
            return done(Orchestrator.ABORT);
        }
        host.state.store(t, State.BUILDING);
        host.references.store(t, 2);
        host.unfinished.add(1);
        host.runs.submitted(t);
        host.run.events().emit(Event.SUBMITTED, t);
        wires.findFixed(t);
        return call(map.of(host.scopes.submittedAt(t), t), Step.THEN_FIND_PRODUCER);
    }

    /** Under the producer's lock. */
    private void join(int link) {
        int producer = wires.links().producer(link);
        State state = host.state.load(producer);
        if (state == State.CONSUMED) {
            wires.set(link, 0);
            return;
        }
        if (state == State.FAILED) {
            host.producerFailed.store(task.get(), 1);
        }
        boolean finished = state == State.COMPLETED || state == State.FAILED;
        host.references.add(producer, 1);
        unfinishedProducers.add(finished ? 0 : 1);
        wires.set(link, finished ? Wires.HELD : Wires.HELD | Wires.JOINED);
        host.run.events().emit(Event.WIRED, task.get(), producer, 0);
    }

    private Step leaveBuilding(int t) {
        boolean ready = isReady.take() != 0;
        host.state.store(t, ready ? State.READY : State.PENDING);
        return ready ? Step.PUSH_READY : done();
    }
}
