package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.runtime.tensor.Parts;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Replaces tasks' views of a tensor with a part of them, under the same tags. */
public final class Narrowing {
    /** The lookup by the argument with this {@code idx} finds an entry of that producer. */
    private record Hit(String producer, int position) {
        Hit(RecordedEdge edge) {
            this(edge.from(), edge.position());
        }
    }

    private Narrowing() {}

    /** Refuses a part, such as {@code X[:, 0:128]}, that lies in no view of one of these tasks. */
    public static Graph of(Graph graph, Settings settings, Set<String> names, String part) {
        Tensor tensor = new GraphBuilder(graph).tensor(part.split("[\\[.]", 2)[0].strip());
        Graph narrowed = Rewrite.changing(graph, names, task -> narrow(task, tensor, part));
        return graph.capture() == null ? narrowed : withEdgesOf(tensor, Plan.of(graph, settings), narrowed);
    }

    private static Task narrow(Task task, Tensor tensor, String text) {
        TaskBuilder changed = task.toBuilder().withoutArguments();
        View refused = null;
        boolean narrowed = false;
        for (Argument use : task.arguments()) {
            boolean isOfTensor = use.tag() != Tag.ALLOC && use.view().tensor().equals(tensor);
            View part = isOfTensor ? Parts.of(use.view(), text) : null;
            changed.argument(use.tag(), part == null ? use.view() : part);
            narrowed |= part != null;
            refused = isOfTensor ? use.view() : refused;
        }
        if (!narrowed) {
            throw new BadInputException(
                    refused == null
                            ? task.label() + " has no view of " + tensor + " to narrow"
                            : text + " is no part of " + refused + ", which is the view of " + task.label());
        }
        return changed.build();
    }

    /**
     * A capture's edges are recorded, so they must be changed as inference would change them. Those that no longer
     * overlap go; and a task also gains one from each earlier writer whose entry a narrowed write no longer covers.
     */
    private static Graph withEdgesOf(Tensor tensor, Plan before, Graph narrowed) {
        boolean optedOut = before.graph().tasks().stream()
                .flatMap(task -> origin(task).edges().stream())
                .noneMatch(edge -> isLookupOf(tensor, edge));
        if (optedOut) {
            return narrowed;
        }
        List<List<RecordedEdge>> old = lookups(tensor, before, before.graph());
        List<List<RecordedEdge>> now = lookups(tensor, before, narrowed);
        List<Task> tasks = new ArrayList<>(narrowed.tasks());
        for (int number = 0; number < tasks.size(); number++) {
            if (!old.get(number).equals(now.get(number))) {
                Set<Hit> inferred = old.get(number).stream().map(Hit::new).collect(Collectors.toSet());
                Origin origin = origin(tasks.get(number));
                List<RecordedEdge> edges = new ArrayList<>(origin.edges());
                edges.removeIf(edge -> isLookupOf(tensor, edge) && inferred.contains(new Hit(edge)));
                edges.addAll(now.get(number));
                tasks.set(
                        number,
                        tasks.get(number).toBuilder().origin(origin.with(edges)).build());
            }
        }
        return narrowed.with(tasks, narrowed.capture());
    }

    private static boolean isLookupOf(Tensor tensor, RecordedEdge edge) {
        View view = edge.consumed();
        return edge.source() == Edge.Source.TENSORMAP
                && view != null
                && view.tensor().equals(tensor);
    }

    /** For each task, the edges that a chip runtime records for its lookups of one tensor. */
    private static List<List<RecordedEdge>> lookups(Tensor tensor, Plan scopes, Graph graph) {
        MapLog map = new MapLog();
        int key = map.key(0, tensor);
        List<List<RecordedEdge>> edges = new ArrayList<>();
        for (int number = 0; number < graph.tasks().size(); number++) {
            Task task = graph.tasks().get(number);
            List<Argument> uses = scopes.isManual(number) ? List.of() : task.arguments();
            List<RecordedEdge> found = new ArrayList<>(0);
            for (int at = 0; at < uses.size(); at++) {
                View view = uses.get(at).view();
                if (uses.get(at).tag().reads() && view.tensor().equals(tensor)) {
                    for (int entry : map.lookup(key, view)) {
                        Task owner = graph.tasks().get(map.owner(entry));
                        found.add(new RecordedEdge(
                                owner.name(),
                                origin(owner).id(),
                                Edge.Source.TENSORMAP,
                                false,
                                origin(task).positions().get(at),
                                Overlap.of(view, map.view(entry)),
                                view,
                                map.view(entry)));
                    }
                    if (uses.get(at).tag() == Tag.INOUT) {
                        map.removeCovered(key, view);
                    }
                }
            }
            for (Argument use : uses) {
                if (use.tag().writes() && use.view().tensor().equals(tensor)) {
                    map.insert(key, use.view(), number, task.name());
                }
            }
            edges.add(found);
        }
        return edges;
    }

    private static Origin origin(Task task) {
        return Objects.requireNonNull(task.origin());
    }
}
