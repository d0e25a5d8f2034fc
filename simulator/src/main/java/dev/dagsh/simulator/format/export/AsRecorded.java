package dev.dagsh.simulator.format.export;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.MapStep;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.RecordedEdge;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A graph's ids and edges as the real runtime would have recorded them. A capture keeps its own. */
final class AsRecorded {
    /** The lookup that first found a producer, and the view of the entry that it found. */
    private record Hit(View consumed, View produced) {}

    private final Plan plan;
    private final List<Task> tasks;
    private final int[] submits;
    private final Map<String, Long> outsiderIds = new HashMap<>();

    AsRecorded(Plan plan) {
        List<Op> ops = plan.graph().ops();
        this.plan = plan;
        this.tasks = plan.graph().tasks();
        this.submits = IntStream.range(0, ops.size())
                .filter(op -> ops.get(op) instanceof Op.Submit)
                .toArray();
    }

    long id(int task) {
        Origin origin = tasks.get(task).origin();
        return origin == null ? task : origin.id();
    }

    /** The recorded edges into a task, and then those that it has by other means. */
    List<RecordedEdge> edgesInto(int number) {
        Task task = tasks.get(number);
        List<RecordedEdge> recorded = new ArrayList<>(task.recordedEdges());
        List<Edge> edges = plan.edgesInto(number);
        Map<String, Hit> hits = hits(number);
        for (Edge edge : edges.subList(recorded.size(), edges.size())) {
            recorded.add(record(edge, task, hits));
        }
        return recorded;
    }

    private RecordedEdge record(Edge edge, Task task, Map<String, Hit> hits) {
        long fromId = edge.producer() >= 0
                ? id(edge.producer())
                : outsiderIds.computeIfAbsent(edge.from(), name -> (long) tasks.size() + outsiderIds.size());
        int position = -1;
        View produced = null;
        if (edge.source() == Edge.Source.CREATOR) {
            position = position(task, argument -> argument.view().tensor().equals(edge.tensor()));
        } else if (edge.source() == Edge.Source.TENSORMAP) {
            Hit hit = Objects.requireNonNull(hits.get(edge.from()));
            position = position(
                    task, argument -> argument.tag().reads() && argument.view().equals(hit.consumed()));
            produced = hit.produced();
        }
        View consumed = position < 0 ? null : task.arguments().get(position).view();
        Overlap overlap = consumed == null || produced == null ? null : Overlap.of(consumed, produced);
        return new RecordedEdge(
                edge.from(), fromId, edge.source(), edge.retains(), position, overlap, consumed, produced);
    }

    private Map<String, Hit> hits(int task) {
        Map<String, Hit> hits = new HashMap<>();
        for (MapStep step : plan.mapSteps(submits[task])) {
            if (step instanceof MapStep.Lookup lookup) {
                for (int entry : lookup.candidates()) {
                    hits.putIfAbsent(plan.entryOwnerName(entry), new Hit(lookup.view(), plan.entryView(entry)));
                }
            }
        }
        return hits;
    }

    private static int position(Task task, Predicate<Argument> test) {
        return IntStream.range(0, task.arguments().size())
                .filter(i -> test.test(task.arguments().get(i)))
                .findFirst()
                .orElseThrow();
    }
}
