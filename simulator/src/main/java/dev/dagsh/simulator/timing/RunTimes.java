package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.timing.Stint;
import dev.dagsh.runtime.timing.TaskTimes;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** When each task of one run, measured or predicted, was ready and ran, and what kept it from the cores meanwhile. */
public final class RunTimes {
    public static final int NONE = -1;

    private static final int LANES = 3;

    /** A stretch in which a core was a task's: it ran a block, or held one at the gate. */
    public record Tenure(int task, int block, long from, long to) {}

    private final Plan plan;
    private final List<TaskTimes> tasks;
    private final long start;
    private final long spanNanos;
    private final long[] completed;
    private final int[] lastProducer;

    /** By core, in the order of time. They do not overlap. */
    private final Map<Integer, NavigableMap<Long, Tenure>> tenures = new HashMap<>();

    RunTimes(Plan plan, List<TaskTimes> tasks, long spanNanos) {
        this.plan = plan;
        this.tasks = tasks;
        this.spanNanos = spanNanos;
        start = tasks.stream()
                .flatMap(task -> task.stints().stream())
                .mapToLong(Stint::start)
                .min()
                .orElse(0);
        completed = new long[tasks.size()];
        lastProducer = new int[tasks.size()];
        for (int task = 0; task < completed.length; task++) {
            lastProducer[task] = NONE;
            for (int producer : plan.producers(task)) {
                if (completed[producer] >= producersDone(task)) {
                    lastProducer[task] = producer;
                }
            }
            Stint last = lastStint(task);
            completed[task] = Math.max(tasks.get(task).completed(), last == null ? ready(task) : last.end());
        }
        findTenures();
    }

    /** The run that a capture's timing file tells of, whatever has been edited since. Null without one. */
    public static @Nullable RunTimes measured(GraphScene scene) {
        GraphScene measured = Prediction.measuredScene(scene);
        Timing timing = measured == null ? null : measured.graph().timing();
        return measured == null || timing == null || timing.recorded().isEmpty()
                ? null
                : new RunTimes(measured.plan(), timing.recorded(), timing.spanNanos());
    }

    private void findTenures() {
        record Of(int task, Stint stint) {}
        List<Of> all = new ArrayList<>();
        for (int task = 0; task < tasks.size(); task++) {
            for (Stint stint : tasks.get(task).stints()) {
                all.add(new Of(task, stint));
            }
        }
        all.sort(Comparator.comparingLong(of -> of.stint.start()));
        for (Of of : all) {
            NavigableMap<Long, Tenure> core = tenures.computeIfAbsent(of.stint.core(), unseen -> new TreeMap<>());
            long from = Math.max(
                    core.isEmpty() ? 0 : core.lastKey(),
                    isStaged(of.task, of.stint) ? of.stint.placed() : of.stint.start());
            if (from < of.stint.end()) {
                core.put(of.stint.end(), new Tenure(of.task, of.stint.block(), from, of.stint.end()));
            }
        }
    }

    public Plan plan() {
        return plan;
    }

    public TaskTimes of(int task) {
        return tasks.get(task);
    }

    /** The first block's start, where the span begins. */
    public long start() {
        return start;
    }

    public long spanNanos() {
        return spanNanos;
    }

    /** Whether it has the schedulers' times, and not only the cores'. */
    public boolean hasPlacements() {
        return tasks.stream()
                .flatMap(task -> task.stints().stream())
                .anyMatch(stint -> stint.placed() != Timing.UNKNOWN);
    }

    /** The producer that completed last, or {@link #NONE}. */
    public int lastProducer(int task) {
        return lastProducer[task];
    }

    public long completed(int task) {
        return completed[task];
    }

    /** When its last producer completed; unknown if it has none. */
    public long producersDone(int task) {
        return lastProducer[task] == NONE ? Timing.UNKNOWN : completed[lastProducer[task]];
    }

    /** When it had been submitted, and its producers had completed. */
    public long ready(int task) {
        return Math.max(tasks.get(task).submitted(), producersDone(task));
    }

    /** Whether it was its submit, and no producer, that it waited for last. */
    public boolean waitedForSubmit(int task) {
        return tasks.get(task).submitted() > producersDone(task);
    }

    /** Whether the block was placed, gated, before the task's producers had completed. */
    public boolean isStaged(int task, Stint stint) {
        return stint.placed() != Timing.UNKNOWN && stint.placed() < producersDone(task);
    }

    /** The one that ended last; null if the task took no core. */
    public @Nullable Stint lastStint(int task) {
        return tasks.get(task).stints().stream()
                .max(Comparator.comparingLong(Stint::end))
                .orElse(null);
    }

    /** Whether any of its blocks was. */
    public boolean isStaged(int task) {
        return tasks.get(task).stints().stream().anyMatch(stint -> isStaged(task, stint));
    }

    /** For how long before its start a staged block held a core that could have run it. */
    public long gatedNanos(int task, Stint stint) {
        Tenure tenure = tenures.getOrDefault(stint.core(), Collections.emptyNavigableMap())
                .get(stint.end());
        return tenure == null || tenure.task != task ? 0 : Math.max(0, stint.start() - tenure.from);
    }

    /**
     * What kept a block from a core between two times: the parts of other tenures, on that of the cores it needed which
     * was taken for longest. A {@code mix} block needs its cluster, and a cohort or a group all of its cores.
     */
    public List<Tenure> inTheWay(int number, Stint stint, long from, long to) {
        Task task = plan.graph().tasks().get(number);
        boolean together = task.syncStart() || task.workers().size() > 1;
        Predicate<Tenure> isOwn = other -> other.task == number && (together || other.block == stint.block());
        List<Tenure> longest = between(stint.core(), from, to, isOwn);
        for (Stint other : tasks.get(number).stints()) {
            boolean inCluster = task.on() == Shape.MIX && other.core() / LANES == stint.core() / LANES;
            if (together || (inCluster && other.block() == stint.block())) {
                // Once a block has its place, only its own core holds it up.
                long until = together || stint.placed() == Timing.UNKNOWN ? to : Math.min(to, stint.placed());
                List<Tenure> there = between(other.core(), from, until, isOwn);
                longest = nanos(there) > nanos(longest) ? there : longest;
            }
        }
        return longest;
    }

    private List<Tenure> between(int core, long from, long to, Predicate<Tenure> leftOut) {
        List<Tenure> parts = new ArrayList<>();
        for (Tenure tenure : tenures.getOrDefault(core, Collections.emptyNavigableMap())
                .tailMap(from, false)
                .values()) {
            if (tenure.from >= to || from >= to) {
                break;
            }
            if (!leftOut.test(tenure)) {
                parts.add(new Tenure(tenure.task, tenure.block, Math.max(from, tenure.from), Math.min(to, tenure.to)));
            }
        }
        return parts;
    }

    public static long nanos(List<Tenure> tenures) {
        return tenures.stream().mapToLong(tenure -> tenure.to - tenure.from).sum();
    }
}
