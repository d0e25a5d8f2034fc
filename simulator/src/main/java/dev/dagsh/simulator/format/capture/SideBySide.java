package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Copier;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.RecordedEdge;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.runtime.timing.BlockTimes;
import dev.dagsh.runtime.timing.TaskTimes;
import dev.dagsh.runtime.timing.Timing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one graph of a capture for each rank. Task {@code r1t7} of rank 2 becomes {@code r1t7@2}, which exists only
 * there, and its tensor {@code t3} becomes {@code t3_r2}.
 */
final class SideBySide {
    private final int rank;
    private final Map<Tensor, Tensor> tensors = new LinkedHashMap<>();

    private SideBySide(int rank, Graph graph) {
        this.rank = rank;
        for (Tensor tensor : graph.tensors()) {
            tensors.put(
                    tensor,
                    new Tensor(tensor.name() + "_r" + rank, tensor.shape(), tensor.dtype(), tensor.manualDep()));
        }
    }

    static Graph of(List<Graph> graphs) {
        List<Capture> captures = graphs.stream()
                .map(graph -> Objects.requireNonNull(graph.capture()))
                .toList();
        List<SideBySide> ranks = IntStream.range(0, graphs.size())
                .mapToObj(rank -> new SideBySide(rank, graphs.get(rank)))
                .toList();
        Map<String, Long> addresses = new HashMap<>();
        for (SideBySide rank : ranks) {
            rank.tensors.forEach((own, renamed) ->
                    addresses.put(renamed.name(), captures.get(rank.rank).address(own)));
        }
        GraphBuilder all = new GraphBuilder(new Capture(
                captures.stream().allMatch(Capture::hasViews),
                captures.stream().anyMatch(Capture::mergedEdges),
                captures.stream().allMatch(Capture::marksManualDep),
                addresses,
                timingOf(graphs)));
        for (SideBySide rank : ranks) {
            Graph graph = graphs.get(rank.rank);
            rank.tensors.values().forEach(all::declare);
            Copier copier = new Copier(all, task -> rank.moved(graph.tasks().get(task)));
            graph.ops().forEach(op -> op.accept(copier));
        }
        return all.build();
    }

    /** Each task keeps its own times, on its own rank's clock. The costs are those of the first rank that has timing. */
    private static @Nullable Timing timingOf(List<Graph> graphs) {
        List<Timing> timed =
                graphs.stream().map(Graph::timing).filter(Objects::nonNull).toList();
        if (timed.isEmpty()) {
            return null;
        }
        List<BlockTimes> blocks = new ArrayList<>();
        List<TaskTimes> recorded = new ArrayList<>();
        TaskTimes unknown = new TaskTimes(Timing.UNKNOWN, Timing.UNKNOWN, List.of());
        for (Graph graph : graphs) {
            Timing own = graph.timing();
            int tasks = graph.tasks().size();
            blocks.addAll(own == null ? Collections.nCopies(tasks, BlockTimes.NONE) : own.tasks());
            recorded.addAll(
                    own == null || own.recorded().isEmpty() ? Collections.nCopies(tasks, unknown) : own.recorded());
        }
        long span = timed.stream().mapToLong(Timing::spanNanos).max().orElseThrow();
        return new Timing(
                timed.get(0).costs(), span, blocks, recorded, timed.get(0).schedulersStart());
    }

    private Task moved(Task task) {
        Origin origin = Objects.requireNonNull(task.origin());
        TaskBuilder moved = task.renamed(this::named).toBuilder().withoutArguments();
        task.arguments().forEach(argument -> moved.argument(argument.tag(), moved(argument.view())));
        return moved.keep(TaskOption.RANK, Integer.toString(rank))
                .origin(origin.with(origin.edges().stream().map(this::moved).toList()))
                .build();
    }

    private RecordedEdge moved(RecordedEdge edge) {
        return new RecordedEdge(
                named(edge.from()),
                edge.fromId(),
                edge.source(),
                edge.retains(),
                edge.position(),
                edge.overlap(),
                edge.consumed() == null ? null : moved(edge.consumed()),
                edge.produced() == null ? null : moved(edge.produced()));
    }

    private View moved(View view) {
        return view.of(Objects.requireNonNull(tensors.get(view.tensor())));
    }

    private String named(String task) {
        return task + "@" + rank;
    }
}
