package dev.dagsh.simulator.format.export;

import dev.dagsh.runtime.graph.Copier;
import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Turns a capture into a graph that could have been built by hand, with the same producers for each task. Inference
 * gives the TensorMap edges wherever it can, so that a changed tag has its effect. A tensor on which it would give
 * edges that were not recorded becomes {@code manual-dep}, and all other recorded edges become explicit.
 */
public final class CaptureRebuild {
    private final Plan recorded;
    private final Set<String> manualDep = new HashSet<>();

    private CaptureRebuild(Plan recorded) {
        this.recorded = recorded;
    }

    public static Graph of(Graph capture, Settings settings) {
        CaptureRebuild rebuild = new CaptureRebuild(Plan.of(capture, settings));
        Predicate<Edge> neverInferred = edge -> edge.source() != Edge.Source.TENSORMAP;
        Plan inferred;
        do {
            inferred = Plan.of(rebuild.build(neverInferred), settings);
        } while (rebuild.optOutWhereUnrecorded(inferred));
        Plan settled = inferred;
        return rebuild.build(neverInferred.or(edge -> !joins(settled, edge)));
    }

    /** Whether any more tensors had to opt out. An edge on one can hide that on another, so ask until none do. */
    private boolean optOutWhereUnrecorded(Plan inferred) {
        boolean more = false;
        for (Edge edge : inferred.promisedEdges()) {
            Tensor tensor = edge.tensor();
            more |= tensor != null && !joins(recorded, edge) && manualDep.add(tensor.name());
        }
        return more;
    }

    private Graph build(Predicate<Edge> explicit) {
        GraphBuilder graph = new GraphBuilder();
        for (Tensor tensor : recorded.graph().tensors()) {
            graph.declare(new Tensor(tensor.name(), tensor.shape(), tensor.dtype(), manualDep.contains(tensor.name())));
        }
        return new Copier(graph, number -> rebuilt(number, graph, explicit))
                .copy(recorded.graph().ops());
    }

    private Task rebuilt(int number, GraphBuilder graph, Predicate<Edge> explicit) {
        Task captured = recorded.graph().tasks().get(number);
        TaskBuilder task = captured.toBuilder().origin(null).withoutArguments();
        captured.arguments()
                .forEach(each -> task.argument(
                        each.tag(),
                        each.view().of(graph.tensor(each.view().tensor().name()))));
        recorded.edgesInto(number).stream()
                .filter(edge -> edge.producer() >= 0 && explicit.test(edge))
                .forEach(edge -> task.after(edge.from()));
        return task.build();
    }

    private static boolean joins(Plan plan, Edge edge) {
        return plan.isPromised(edge.consumer(), edge.producer());
    }
}
