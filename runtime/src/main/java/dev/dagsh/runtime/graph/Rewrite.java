package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.timing.BlockTimes;
import dev.dagsh.runtime.timing.Timing;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes to a whole graph, built or captured. Each gives a new graph. */
public final class Rewrite {
    private Rewrite() {}

    /** The change must leave a task's name, and what it allocates, as they are. */
    public static Graph changing(Graph graph, Set<String> names, UnaryOperator<Task> change) {
        return graph.with(
                graph.tasks().stream()
                        .map(task -> names.contains(task.name()) ? change.apply(task) : task)
                        .toList(),
                graph.capture());
    }

    /** Multiplies the time of each block of these tasks, be it measured or given. */
    public static Graph scaling(Graph graph, Set<String> names, double factor) {
        Capture capture = graph.capture();
        Timing timing = graph.timing();
        List<Task> tasks = new ArrayList<>(graph.tasks());
        List<BlockTimes> times = new ArrayList<>(timing == null ? List.of() : timing.tasks());
        for (String name : names) {
            int number = graph.require(name);
            BlockTimes own = graph.blockTimes(number).times(factor);
            Task task = tasks.get(number);
            long nanos = own.isEmpty() ? Math.round(task.durationNanos() * factor) : own.meanNanos();
            tasks.set(number, task.toBuilder().durationNanos(nanos).build());
            if (timing != null) {
                times.set(number, own);
            }
        }
        return graph.with(tasks, capture == null || timing == null ? capture : capture.with(timing.with(times)));
    }

    /** Takes out every edge from one of the producers to one of the consumers. */
    public static Graph withoutEdges(Graph graph, Settings settings, Set<String> consumers, Set<String> producers) {
        return withoutEdges(
                graph, settings, consumers.stream().collect(Collectors.toMap(name -> name, name -> producers)));
    }

    /**
     * Takes out the edges into each task from those of its producers that are given. Where one was not the task's own
     * {@code --after}, but recorded or inferred, the task gets {@code --not-after}.
     */
    public static Graph withoutEdges(Graph graph, Settings settings, Map<String, Set<String>> producers) {
        BiPredicate<Task, String> goes =
                (task, from) -> producers.getOrDefault(task.name(), Set.of()).contains(from);
        Graph explicit = changing(
                graph,
                producers.keySet(),
                task -> task.toBuilder()
                        .withoutAfter()
                        .after(task.after().stream()
                                .filter(from -> !goes.test(task, from))
                                .toList())
                        .build());
        Plan plan = Plan.of(explicit, settings);
        return changing(explicit, producers.keySet(), task -> {
            Stream<String> left = plan.edgesInto(graph.indexOf(task.name())).stream()
                    .map(Edge::from)
                    .filter(from -> goes.test(task, from));
            return task.toBuilder()
                    .notAfter(Stream.concat(task.notAfter().stream(), left).toList())
                    .build();
        });
    }

    /**
     * Takes these tasks out. Whoever waited for one waits for its producers, by {@code --after} unless there is an edge
     * already. What they allocated exists from the start.
     */
    public static Graph without(Graph graph, Settings settings, Set<String> names) {
        BitSet gone = new BitSet();
        names.forEach(name -> gone.set(graph.require(name)));
        Graph cut = cut(graph, gone);
        Plan before = Plan.of(graph, settings);
        Plan after = Plan.of(cut, settings);
        // For a task that is cut, the tasks that stay and that it waited for, by their new numbers.
        Map<Integer, Set<Integer>> standIns = new HashMap<>();
        List<Task> joined = new ArrayList<>(cut.tasks());
        for (int number = 0; number < graph.tasks().size(); number++) {
            int kept = cut.indexOf(graph.tasks().get(number).name());
            Set<Integer> producers = new TreeSet<>();
            for (int producer : before.promised(number)) {
                Set<Integer> behind = standIns.get(producer);
                if (behind != null) {
                    producers.addAll(behind);
                } else if (kept < 0) {
                    producers.add(cut.indexOf(graph.tasks().get(producer).name()));
                }
            }
            if (kept < 0) {
                standIns.put(number, producers);
            } else if (!producers.isEmpty()) {
                List<String> lacking = producers.stream()
                        .filter(producer -> !after.isPromised(kept, producer))
                        .map(producer -> cut.tasks().get(producer).name())
                        .toList();
                joined.set(kept, joined.get(kept).toBuilder().after(lacking).build());
            }
        }
        return cut.with(joined, cut.capture());
    }

    /** Edges to the tasks that are gone vanish, and what those allocated exists from the start. */
    public static Graph cut(Graph graph, BitSet gone) {
        Capture capture = graph.capture();
        Timing timing = graph.timing();
        if (capture != null && timing != null) {
            capture =
                    capture.with(timing.keeping(IntStream.range(0, graph.tasks().size())
                            .filter(task -> !gone.get(task))
                            .boxed()
                            .toList()));
        }
        GraphBuilder copy = capture == null ? new GraphBuilder() : new GraphBuilder(capture);
        graph.declaredTensors().forEach(copy::declare);
        gone.stream().forEach(task -> graph.tasks().get(task).allocations().forEach(copy::declare));
        // A capture's edge can come from an allocation, which is no task.
        Predicate<String> stays = name -> graph.indexOf(name) < 0 || !gone.get(graph.indexOf(name));
        return new Copier(copy, task -> graph.tasks().get(task).among(stays))
                .copy(Copier.filter(graph.ops(), op -> !(op instanceof Op.Submit submit && gone.get(submit.task()))));
    }
}
