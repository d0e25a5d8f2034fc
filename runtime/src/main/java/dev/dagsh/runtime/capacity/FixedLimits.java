package dev.dagsh.runtime.capacity;

import dev.dagsh.runtime.capacity.FixedLimit.Breach;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.routine.program.Scopes;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds a graph to each {@link FixedLimit}, under its worst schedule. */
public final class FixedLimits {
    public static final int MAP_ENTRIES = 65_536;
    public static final int WAITING = 64;
    private static final int ARGUMENTS = 32;
    private static final int HBG_PRODUCERS = 128;
    private static final int SCOPE_LEVELS = 64;
    private static final int TMR_READY = 65_536;
    private static final int HBG_READY = 8_192;

    private final Plan plan;
    private final List<Task> tasks;
    private final Settings settings;
    private final boolean tmr;
    private final Scopes scopes;

    public FixedLimits(Plan plan, Settings settings) {
        this.plan = plan;
        this.tasks = plan.graph().tasks();
        this.settings = settings;
        tmr = settings.runtime() == RuntimeKind.TMR;
        scopes = new Scopes(plan.graph(), true);
    }

    public Optional<Breach> breach(FixedLimit limit) {
        Breach worst = switch (limit) {
            case ARGUMENTS -> worst(limit, task -> arguments(tasks.get(task)), ARGUMENTS);
            case PRODUCERS -> worst(limit, task -> tmr ? 0 : plan.producers(task).length, HBG_PRODUCERS);
            case BLOCKS -> worst(limit, task -> cores(tasks.get(task)), Task.MAX_BLOCKS);
            case SCOPE_DEPTH -> scopeDepth();
            case MAP -> map();
            case WAITING -> unordered(limit, Task::deferred, WAITING);
            case READY_QUEUE -> readyQueue();
            case COHORT -> worst(limit, task -> clustersToStart(tasks.get(task)), settings.clusters());
        };
        return worst.need() > worst.most() ? Optional.of(worst) : Optional.empty();
    }

    /** How many clusters the task needs all at once, which is none unless it is a cohort. */
    public static int clustersToStart(Task task) {
        if (!task.syncStart() || task.blocks() == 1 || task.on() == Shape.DUMMY) {
            return 0;
        }
        return task.on() == Shape.AIV ? (task.blocks() + 1) / 2 : task.blocks();
    }

    private static int arguments(Task task) {
        Origin origin = task.origin();
        return task.arguments().size() + (origin == null ? 0 : origin.outputs().size());
    }

    private static int cores(Task task) {
        return task.blocks() * (task.on() == Shape.MIX ? Integer.bitCount(task.lanes()) : 1);
    }

    private Breach worst(FixedLimit limit, IntUnaryOperator needOf, int most) {
        Breach worst = new Breach(limit, null, 0, most);
        for (int task = 0; task < tasks.size(); task++) {
            int need = needOf.applyAsInt(task);
            worst = need > worst.need() ? new Breach(limit, tasks.get(task), need, most) : worst;
        }
        return worst;
    }

    private Breach scopeDepth() {
        Breach ofTasks = worst(FixedLimit.SCOPE_DEPTH, task -> scopes.depth(task) + 1, SCOPE_LEVELS);
        int levels = scopes.deepest() + 1;
        return ofTasks.need() == levels ? ofTasks : new Breach(FixedLimit.SCOPE_DEPTH, null, levels, SCOPE_LEVELS);
    }

    private Breach map() {
        if (plan.entries() <= MAP_ENTRIES) {
            return new Breach(FixedLimit.MAP, null, plan.entries(), MAP_ENTRIES);
        }
        MapUse use = new MapUse(plan, scopes, tmr);
        return new Breach(FixedLimit.MAP, use.task() < 0 ? null : tasks.get(use.task()), use.most(), MAP_ENTRIES);
    }

    /** Cohorts have a queue of their own, and so does each shape. */
    private Breach readyQueue() {
        int most = tmr ? TMR_READY : HBG_READY;
        if (tasks.size() <= most) {
            return new Breach(FixedLimit.READY_QUEUE, null, tasks.size(), most);
        }
        Stream<Predicate<Task>> shapes =
                Arrays.stream(Shape.values()).map(shape -> task -> task.on() == shape && clustersToStart(task) == 0);
        return Stream.concat(shapes, Stream.<Predicate<Task>>of(task -> clustersToStart(task) > 0))
                .map(queue -> unordered(FixedLimit.READY_QUEUE, queue, most))
                .max(Comparator.comparingLong(Breach::need))
                .orElseThrow();
    }

    /** How many of some tasks no path orders, as far as tmr's windows let them be live together. */
    private Breach unordered(FixedLimit limit, Predicate<Task> test, int most) {
        BitSet chosen = new BitSet();
        int[] byRing = new int[Settings.RINGS];
        for (int task = 0; task < tasks.size(); task++) {
            if (test.test(tasks.get(task))) {
                chosen.set(task);
                byRing[scopes.ring(task)]++;
            }
        }
        int live = IntStream.range(0, Settings.RINGS)
                .map(ring -> tmr ? Math.min(byRing[ring], settings.window(ring) - 1) : byRing[ring])
                .sum();
        int need = live <= most ? live : Math.min(live, Width.of(plan, chosen, most));
        return new Breach(limit, chosen.isEmpty() ? null : tasks.get(chosen.length() - 1), need, most);
    }
}
