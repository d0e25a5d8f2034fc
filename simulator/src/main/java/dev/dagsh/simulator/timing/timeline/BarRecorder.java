package dev.dagsh.simulator.timing.timeline;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.Clock;
import dev.dagsh.simulator.run.Observer;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.timing.timeline.Bar.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Watches a run, and makes its bars. Closing it detaches it from the model. */
final class BarRecorder implements Observer, Events.Listener, AutoCloseable {
    private static final int MOST_BARS = 5_000_000;
    private static final Set<String> WAITS = Set.of("await-barrier", "await-counter");

    /** What is under way on one actor. A bar here has no end yet. */
    private static final class Track {
        final List<Bar> gated = new ArrayList<>(2);

        @Nullable
        Bar running;

        long freeSince;
        long rungAt = -1;
        int lastWork = -1;
    }

    private final Model model;
    private final @Nullable Clock clock;
    private final List<Track> tracks;
    private final List<Bar> bars = new ArrayList<>();

    private long now;
    private String activity = "";
    private int subject;

    /** Without a clock, time is counted in steps. */
    BarRecorder(Model model, @Nullable Clock clock) {
        this.model = model;
        this.clock = clock;
        tracks = model.actors().stream().map(actor -> new Track()).toList();
        model.events().listen(this, Event.values());
    }

    @Override
    public void beforeStep(int actor, long step) {
        Actor stepping = model.actors().get(actor);
        now = clock == null ? step - 1 : clock.nowNanos();
        activity = clock == null ? stepping.nextStep() : "release";
        subject = stepping.subject();
    }

    @Override
    public void on(Event event, int task, int core, long block) {
        switch (event) {
            case SUBMITTED -> name("submit", task);
            case PLACED, PLACED_PENDING -> name("dispatch", task);
            case COLLECTED -> name("collect", task);
            case GATED -> tracks.get(core).gated.add(new Bar(core, Kind.GATED, task, (int) block, "", now, now));
            case RUNG -> {
                name("ring", task);
                tracks.get(core).rungAt = now;
            }
            case STARTED -> start(new Bar(core, Kind.BLOCK, task, (int) block, "", now, now));
            case FINISHED -> stop(tracks.get(core), Kind.BLOCK, endOfStep());
            default -> {}
        }
    }

    /** In a timed run, only the steps that have a cost are seen, and they go by the name of that cost. */
    private void name(String cost, int task) {
        activity = clock == null ? activity : cost;
        subject = task;
    }

    private void start(Bar block) {
        if (!isCore(block.actor())) {
            return;
        }
        Track core = tracks.get(block.actor());
        for (int i = 0; i < core.gated.size(); i++) {
            Bar gate = core.gated.get(i);
            if (gate.task() == block.task() && gate.block() == block.block()) {
                core.gated.remove(i);
                // A block that was rung while it was still pending never held its core up.
                if (core.rungAt >= core.freeSince) {
                    endWait(core, gate, now);
                }
                break;
            }
        }
        core.running = block;
    }

    private void endWait(Track core, Bar gate, long end) {
        add(span(gate, Kind.GATED, Math.max(gate.start(), core.freeSince), end));
    }

    private void stop(Track core, Kind kind, long end) {
        Bar block = core.running;
        if (block != null) {
            add(span(block, kind, block.start(), end));
            core.running = null;
            core.freeSince = end;
        }
    }

    @Override
    public void afterStep(int actor, long step) {
        if (isCore(actor)) {
            noteWait(actor);
        }
        long length = clock == null ? 1 : clock.occupancyNanos();
        if (length == 0 || isCore(actor)) {
            return;
        }
        Track thread = tracks.get(actor);
        int task = subject < model.taskNames().size() ? subject : -1; // Leftover memory can name any task.
        Bar last = thread.lastWork < 0 ? null : bars.get(thread.lastWork);
        if (last != null && last.end() > now) {
            return; // The search for a livelock goes on with the clock stopped.
        }
        if (last != null && last.end() == now && last.task() == task && activity.equals(last.activity())) {
            bars.set(thread.lastWork, span(last, Kind.WORK, last.start(), now + length));
        } else {
            thread.lastWork = bars.size();
            add(new Bar(actor, Kind.WORK, task, 0, activity, now, now + length));
        }
    }

    /** From when a kernel first has to wait at a barrier or for a counter, the rest of its block is a bar of its own. */
    private void noteWait(int actor) {
        Track core = tracks.get(actor);
        Bar block = core.running;
        if (block != null
                && !block.waits()
                && WAITS.contains(model.actors().get(actor).nextStep())
                && !model.memory().sleep().awake().contains(actor)) {
            add(span(block, Kind.BLOCK, block.start(), now));
            core.running = new Bar(actor, Kind.BLOCK, block.task(), block.block(), Bar.WAITING, now, now);
        }
    }

    /** Ends what was under way when the run stopped. */
    Timeline finish(RunResult result) {
        for (Track core : tracks) {
            if (core.running == null && !core.gated.isEmpty()) {
                endWait(core, core.gated.get(0), endOfStep());
            }
            stop(core, Kind.UNFINISHED, endOfStep());
        }
        return new Timeline(model, result, clock != null, List.copyOf(bars), now);
    }

    private long endOfStep() {
        return clock == null ? now + 1 : now;
    }

    private boolean isCore(int actor) {
        return model.actors().get(actor).role() == Actor.Role.CORE;
    }

    private static Bar span(Bar of, Kind kind, long start, long end) {
        return new Bar(of.actor(), kind, of.task(), of.block(), of.activity(), start, end);
    }

    private void add(Bar bar) {
        if (bars.size() == MOST_BARS) {
            throw new BadInputException("the run is past the limit of 5,000,000 bars in a timeline");
        }
        bars.add(bar);
    }

    @Override
    public void close() {
        model.events().forget(this);
    }
}
