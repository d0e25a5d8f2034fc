package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.timing.Stint;
import dev.dagsh.runtime.timing.TaskTimes;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.run.Clock;
import dev.dagsh.simulator.scene.device.GraphModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Watches a timed run, and notes what a timing file would. Closing it detaches it from the model. */
final class TimesRecorder implements Events.Listener, AutoCloseable {
    /** A {@link Stint} that is not over. */
    private static final class Open {
        final int task;
        final int block;
        final long placed;
        long start = Timing.UNKNOWN;
        long end = Timing.UNKNOWN;

        Open(int task, int block, long placed) {
            this.task = task;
            this.block = block;
            this.placed = placed;
        }
    }

    private final GraphModel model;
    private final Clock clock;
    private final int firstCore;
    private final long[] submitted;
    private final long[] completed;
    private final List<List<Stint>> stints;

    /** By actor: the blocks in a core's slots, oldest first. */
    private final List<List<Open>> slots;

    TimesRecorder(GraphModel model) {
        this.model = model;
        int tasks = model.taskNames().size();
        firstCore = model.actors().stream().map(Actor::role).toList().indexOf(Actor.Role.CORE);
        submitted = new long[tasks];
        completed = new long[tasks];
        stints = Stream.<List<Stint>>generate(() -> new ArrayList<>(1))
                .limit(tasks)
                .toList();
        slots = Stream.<List<Open>>generate(ArrayList::new)
                .limit(model.actors().size())
                .toList();
        // A later listener hears first. So the clock has priced an event by the time that it is noted here.
        model.events().listen(this, Event.values());
        clock = new Clock(model);
    }

    Clock clock() {
        return clock;
    }

    /** A submit or a placement takes effect at the end of its step. */
    @Override
    public void on(Event event, int task, int core, long block) {
        long now = clock.nowNanos();
        switch (event) {
            case SUBMITTED -> submitted[task] = now + clock.occupancyNanos();
            case COMPLETED -> completed[task] = now;
            case PLACED, PLACED_PENDING ->
                slots.get(core).add(new Open(task, (int) block, now + clock.occupancyNanos()));
            case STARTED -> find(core, task, block).ifPresent(open -> open.start = now);
            case FINISHED -> find(core, task, block).ifPresent(open -> open.end = now);
            case COLLECTED ->
                find(core, task, block).ifPresent(open -> {
                    slots.get(core).remove(open);
                    // Under a defect, a block can be collected that never ran.
                    if (open.end != Timing.UNKNOWN) {
                        stints.get(task)
                                .add(new Stint(core - firstCore, open.block, open.placed, open.start, open.end, now));
                    }
                });
            default -> {}
        }
    }

    /** A dummy starts and finishes too, but is in no slot. */
    private Optional<Open> find(int core, int task, long block) {
        return slots.get(core).stream()
                .filter(open -> open.task == task && open.block == block)
                .findFirst();
    }

    List<TaskTimes> times() {
        stints.forEach(ofTask -> ofTask.sort(Comparator.comparingLong(Stint::start)));
        return IntStream.range(0, submitted.length)
                .mapToObj(task -> new TaskTimes(submitted[task], completed[task], stints.get(task)))
                .toList();
    }

    @Override
    public void close() {
        clock.close();
        model.events().forget(this);
    }
}
