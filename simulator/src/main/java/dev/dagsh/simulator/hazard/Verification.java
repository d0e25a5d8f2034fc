package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.MapStep;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.runtime.tensor.Tensor;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the TensorMap edges that a graph has with those that its arguments alone give. For a capture that puts
 * dagsh's inference against the real runtime's. For a built graph it shows what defects and map edits have changed.
 *
 * @param missing the edges that the graph has and inference does not give
 * @param extra the edges that inference gives and the graph does not have
 * @param optedOut how many buffers were {@code manual-dep}, and so were left out
 */
public record Verification(int derived, List<Link> missing, List<Link> extra, int optedOut) {

    /** A TensorMap edge. Where edges are merged into one a pair, {@code argument} is -1 and there is no overlap. */
    public record Link(
            String from, String to, int argument, @Nullable Overlap overlap) {}

    /** Refuses a capture that does not record its views. */
    public static Verification of(Graph graph, Settings settings) {
        Plan plan = Plan.of(graph, settings);
        Capture capture = graph.capture();
        if (capture == null) {
            int optedOut = (int) graph.tensors().stream().filter(plan::isManual).count();
            return compare(merged(plan.promisedEdges()), merged(plan.edges()), optedOut);
        }
        Set<Long> optedOut = OptOuts.addresses(plan, capture, (read, write) -> true);
        Graph bare = withoutRecordedEdges(plan, capture, optedOut);
        if (capture.mergedEdges()) {
            return compare(merged(Plan.of(bare, settings).promisedEdges()), merged(plan.edges()), optedOut.size());
        }
        // Only the chip runtimes write captures, and they infer alike.
        return compare(lookups(Plan.of(bare, Settings.DEFAULT), graph), recorded(graph), optedOut.size());
    }

    public boolean matches() {
        return missing.isEmpty() && extra.isEmpty();
    }

    /** The capture as its user wrote it, but with one tensor for each address, since the real map is keyed so. */
    private static Graph withoutRecordedEdges(Plan plan, Capture capture, Set<Long> optedOut) {
        GraphBuilder bare = new GraphBuilder();
        Map<Long, Tensor> byAddress = new HashMap<>();
        for (Tensor tensor : plan.graph().tensors()) {
            byAddress.computeIfAbsent(
                    capture.address(tensor),
                    address -> bare.declare(
                            new Tensor(tensor.name(), tensor.shape(), tensor.dtype(), optedOut.contains(address))));
        }
        for (Task captured : plan.graph().tasks()) {
            TaskBuilder task = Task.builder(captured.name());
            for (Argument argument : captured.arguments()) {
                Tensor buffer = byAddress.get(capture.address(argument.view().tensor()));
                task.argument(argument.tag(), argument.view().of(Objects.requireNonNull(buffer)));
            }
            origin(captured).edges().stream()
                    .filter(edge -> edge.source() != Edge.Source.TENSORMAP && bare.indexOf(edge.from()) >= 0)
                    .forEach(edge -> task.after(edge.from()));
            bare.beginScope(plan.isManual(bare.tasks().size()));
            bare.submit(task.build());
            bare.endScope();
        }
        return bare.build();
    }

    /** An edge for every entry that every lookup finds. */
    private static List<Link> lookups(Plan bare, Graph captured) {
        List<Link> links = new ArrayList<>();
        List<Op> ops = bare.graph().ops();
        for (int op = 0; op < ops.size(); op++) {
            if (ops.get(op) instanceof Op.Submit submit) {
                Task task = bare.graph().tasks().get(submit.task());
                List<Integer> positions =
                        origin(captured.tasks().get(submit.task())).positions();
                Iterator<Integer> lookedUp = IntStream.range(0, positions.size())
                        .filter(i -> isLookedUp(task.arguments().get(i)))
                        .mapToObj(positions::get)
                        .iterator();
                for (MapStep step : bare.mapSteps(op)) {
                    if (step instanceof MapStep.Lookup lookup) {
                        addLinks(bare, task, lookedUp.next(), lookup, links);
                    }
                }
            }
        }
        return links;
    }

    private static boolean isLookedUp(Argument argument) {
        return argument.tag().reads() && !argument.view().tensor().manualDep();
    }

    private static void addLinks(Plan plan, Task task, int position, MapStep.Lookup lookup, List<Link> links) {
        for (int entry : lookup.candidates()) {
            Overlap overlap = Overlap.of(lookup.view(), plan.entryView(entry));
            links.add(new Link(plan.entryOwnerName(entry), task.name(), position, overlap));
        }
    }

    private static List<Link> recorded(Graph graph) {
        return graph.tasks().stream()
                .flatMap(task -> origin(task).edges().stream()
                        .filter(edge -> edge.source() == Edge.Source.TENSORMAP)
                        .map(edge -> new Link(edge.from(), task.name(), edge.position(), edge.overlap())))
                .toList();
    }

    private static List<Link> merged(List<Edge> edges) {
        return edges.stream()
                .filter(edge -> edge.source() == Edge.Source.TENSORMAP)
                .map(edge -> new Link(edge.from(), edge.to(), -1, null))
                .toList();
    }

    private static Origin origin(Task captured) {
        return Objects.requireNonNull(captured.origin());
    }

    private static Verification compare(List<Link> derived, List<Link> present, int optedOut) {
        return new Verification(derived.size(), surplus(present, derived), surplus(derived, present), optedOut);
    }

    /** What is left of one multiset when the other has been taken from it. */
    private static List<Link> surplus(List<Link> links, List<Link> taken) {
        Object2IntOpenHashMap<Link> counts = new Object2IntOpenHashMap<>(taken.size());
        taken.forEach(link -> counts.addTo(link, 1));
        List<Link> left = new ArrayList<>();
        for (Link link : links) {
            if (counts.addTo(link, -1) <= 0) {
                left.add(link);
            }
        }
        return left;
    }
}
