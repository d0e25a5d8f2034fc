package dev.dagsh.simulator.timing.sizing;

import dev.dagsh.runtime.capacity.Demand;
import dev.dagsh.runtime.capacity.RingDemand;
import dev.dagsh.runtime.capacity.Slot;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a timed run on tmr asks of its rings when they are so large that the orchestrator never waits. */
final class TimedUse implements Events.Listener {
    private static final long NEVER = Long.MAX_VALUE;

    // By task, over all ranks. A moment is a count of events.
    private final long[] submitted;
    private final long[] completed;
    private final long[] consumed;
    private final int[] producers;
    private final int[] unfinished;
    private final RunResult result;
    private long moment;

    TimedUse(Graph graph, Settings settings) {
        Settings unlimited = settings.with(Setting.WINDOW, Integer.toString(1 << 30))
                .with(Setting.HEAP, Long.toString(1L << 60))
                .with(Setting.HAZARDS, "ignore")
                .withThatOf(Setting.DEP_POOL, Settings.DEFAULT)
                .withThatOf(Setting.DEFECT, Settings.DEFAULT)
                .withThatOf(Setting.MAX_STEPS, Settings.DEFAULT);
        Runner runner = new Runner(new GraphScene(graph, unlimited));
        submitted = new long[runner.model().taskNames().size()];
        Arrays.fill(submitted, NEVER);
        completed = submitted.clone();
        consumed = submitted.clone();
        producers = new int[submitted.length];
        unfinished = new int[submitted.length];
        runner.model().events().listen(this, Event.SUBMITTED, Event.WIRED, Event.COMPLETED, Event.CONSUMED);
        result = runner.timed();
    }

    @Override
    public void on(Event event, int task, int producer, long value) {
        switch (event) {
            case SUBMITTED -> submitted[task] = moment++;
            case COMPLETED -> completed[task] = moment++;
            case CONSUMED -> consumed[task] = moment++;
            default -> {
                producers[task]++;
                unfinished[task] += completed[producer] == NEVER ? 1 : 0;
            }
        }
    }

    RunResult result() {
        return result;
    }

    /** @param firstTask the run's number for the first task of the demand's rank */
    Demand of(Demand demand, int firstTask) {
        List<RingDemand> rings =
                demand.rings().stream().map(ring -> of(ring, firstTask)).toList();
        return new Demand(rings, demand.scopesKnown(), demand.bytes());
    }

    private RingDemand of(RingDemand ring, int firstTask) {
        List<Slot> slots = new ArrayList<>();
        int[] tails = new int[ring.slots().size()];
        int tail = 0;
        for (int number = 0; number < tails.length; number++) {
            Slot slot = ring.slots().get(number);
            long now = takenAt(slot, firstTask);
            while (tail < ring.tail(number) && doneAt(ring.slots().get(tail), firstTask) <= now) {
                tail++;
            }
            tails[number] = tail;
            int task = firstTask + slot.task();
            slots.add(slot.task() < 0 ? slot : slot.withEdges(producers[task], unfinished[task]));
        }
        return new RingDemand(slots, tails);
    }

    /** A run has no bare allocation of a capture, so that counts as made with its first user. */
    private long takenAt(Slot slot, int firstTask) {
        int task = slot.task() < 0 && slot.retainers().length > 0 ? slot.retainers()[0] : slot.task();
        return task < 0 ? -1 : submitted[firstTask + task];
    }

    private long doneAt(Slot slot, int firstTask) {
        long done = slot.task() < 0 ? -1 : consumed[firstTask + slot.task()];
        for (int retainer : slot.retainers()) {
            done = Math.max(done, completed[firstTask + retainer]);
        }
        return done;
    }
}
