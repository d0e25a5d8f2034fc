package dev.dagsh.simulator.engine;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.device.CostTable;
import dev.dagsh.simulator.device.GraphModel;
import dev.dagsh.simulator.strategy.Strategy;

/**
 * Orders a timed run. Each actor has a time of its own, and the earliest steps next; steps cost what the cost table
 * says, and blocks take their duration. Closing it detaches it from the model.
 */
public final class Clock implements Strategy, AutoCloseable {
    private final Model model;
    private final CostTable costs;
    private final Events.Listener listener = this::on;
    private final long[] readyAt;
    private final ActorSet wasAwake;
    private final ActorSet woken;
    private int current;
    private long now;
    private long firstStart = -1;
    private long lastEnd;

    public Clock(Model model, CostTable costs) {
        this.model = model;
        this.costs = costs;
        readyAt = new long[model.actors().size()];
        wasAwake = new ActorSet(readyAt.length);
        woken = new ActorSet(readyAt.length);
        wasAwake.assign(model.memory().sleep().awake());
        model.events().listen(listener, Event.SUBMITTED, Event.STARTED, Event.FINISHED, Event.FIRED);
    }

    @Override
    public int next(ActorSet awake, long step) {
        woken.assign(awake, wasAwake);
        for (int actor = woken.next(0); actor >= 0; actor = woken.next(actor + 1)) {
            long delay =
                    model.actors().get(actor).role() == Actor.Role.SCHEDULER ? costs.noticeNanos() : costs.stepNanos();
            readyAt[actor] = Math.max(readyAt[actor], now + delay);
        }
        wasAwake.assign(awake);
        current = awake.next(0);
        for (int actor = awake.next(current + 1); actor >= 0; actor = awake.next(actor + 1)) {
            current = readyAt[actor] < readyAt[current] ? actor : current;
        }
        now = readyAt[current];
        readyAt[current] += costs.stepNanos();
        return current;
    }

    private void on(Event event, int task, int core, long block) {
        Actor.Role role = model.actors().get(current).role();
        if (event == Event.SUBMITTED) {
            readyAt[current] += role == Actor.Role.ORCHESTRATOR ? costs.submitNanos() : 0;
        } else if (event != Event.STARTED) {
            lastEnd = now;
        } else if (role == Actor.Role.CORE && model instanceof GraphModel graph) {
            firstStart = firstStart < 0 ? now : firstStart;
            readyAt[current] = now + graph.context().task(task).durationNanos();
        }
    }

    /** The time of the step that is being taken, or was taken last. */
    public long nowNanos() {
        return now;
    }

    /** From the first block's start to the last one's end. */
    public double makespanUs() {
        return firstStart < 0 ? 0 : Math.max(0, lastEnd - firstStart) / 1000.0;
    }

    @Override
    public void close() {
        model.events().forget(listener);
    }
}
