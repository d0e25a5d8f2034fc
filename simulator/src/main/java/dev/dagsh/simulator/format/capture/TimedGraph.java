package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.timing.BlockTimes;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.capture.Swimlane.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Joins a captured graph with the timing of its run, and refuses timing that cannot be of this graph. */
final class TimedGraph {
    private static final int AIC_AND_ONE_AIV = 0b011;

    private final List<Task> tasks = new ArrayList<>();
    private final List<BlockTimes> times = new ArrayList<>();
    private final List<String> incomplete = new ArrayList<>();

    private TimedGraph() {}

    static Graph of(Graph graph, Swimlane run, Consumer<String> warning) {
        Map<Long, List<Block>> rows = run.blocks().stream()
                .sorted(Comparator.comparingLong(Block::start).thenComparingInt(Block::core))
                .collect(Collectors.groupingBy(Block::task, LinkedHashMap::new, Collectors.toList()));
        TimedGraph timed = new TimedGraph();
        for (Task task : graph.tasks()) {
            timed.add(task, Objects.requireNonNullElse(rows.remove(origin(task).id()), List.of()));
        }
        if (!rows.isEmpty()) {
            long id = rows.keySet().iterator().next();
            throw foreign("it has rows for task " + Long.toUnsignedString(id) + " (" + Origin.nameOf(id) + ")"
                    + more(rows.size()) + ", which the graph lacks");
        }
        if (!timed.incomplete.isEmpty()) {
            warning.accept("it lacks rows for " + timed.incomplete.get(0) + more(timed.incomplete.size())
                    + ", so it is cut short or from another graph; a task with no rows takes its kernel's mean time");
        }
        timed.fillGaps();
        return timed.rebuild(graph, new Timing(Medians.of(run), run.spanNanos(), timed.times));
    }

    private void add(Task task, List<Block> rows) {
        if (rows.isEmpty()) {
            if (task.on() != Shape.DUMMY) {
                incomplete.add(task.label());
            }
            tasks.add(task);
            times.add(BlockTimes.NONE);
            return;
        }
        List<Block> matrix = rows.stream().filter(Block::matrix).toList();
        List<Block> vector = rows.stream().filter(row -> !row.matrix()).toList();
        int lanes = origin(task).kernelIds().isEmpty() ? lanesOf(matrix.size(), vector.size()) : task.lanes();
        int aics = lanes & 1;
        int aivs = Integer.bitCount(lanes >>> 1);
        if ((aics == 0 && !matrix.isEmpty()) || (aivs == 0 && !vector.isEmpty())) {
            throw foreign("it has " + task.label() + " on an " + (aics == 0 && !matrix.isEmpty() ? "aic" : "aiv")
                    + " core, and the graph has it as " + Spelling.of(task.on()));
        }
        int seen = Math.max(matrix.size(), aivs == 0 ? 0 : (vector.size() + aivs - 1) / aivs);
        int blocks = origin(task).blocksRecorded() ? task.blocks() : seen;
        if (seen > blocks) {
            throw foreign("it has " + seen + " blocks of " + task.label() + ", and the graph has " + blocks);
        }
        if (rows.size() < blocks * (aics + aivs)) {
            incomplete.add(task.label());
        }
        BlockTimes measured =
                deal(seen, aics, aivs, matrix.isEmpty() ? rows : matrix, vector.isEmpty() ? rows : vector);
        times.add(measured);
        tasks.add(task.toBuilder()
                .lanes(lanes)
                .blocks(blocks)
                .durationNanos(measured.meanNanos())
                .build());
    }

    private static int lanesOf(int matrixRows, int vectorRows) {
        if (matrixRows == 0 || vectorRows == 0) {
            return (matrixRows == 0 ? Shape.AIV : Shape.AIC).lanes();
        }
        return vectorRows > matrixRows ? Shape.MIX.lanes() : AIC_AND_ONE_AIV;
    }

    /** The rows do not say which block they are of. Blocks are claimed in order, so they go by their starts. */
    private static BlockTimes deal(int blocks, int aics, int aivs, List<Block> matrix, List<Block> vector) {
        int width = aics + aivs;
        long[] nanos = new long[blocks * width];
        for (int part = 0; part < nanos.length; part++) {
            int block = part / width;
            int aiv = part % width - aics;
            Block row = aiv < 0 ? matrix.get(block % matrix.size()) : vector.get((block * aivs + aiv) % vector.size());
            nanos[part] = row.nanos();
        }
        return new BlockTimes(nanos);
    }

    private void fillGaps() {
        if (incomplete.isEmpty()) {
            return;
        }
        List<Task> measured = new ArrayList<>();
        for (int task = 0; task < tasks.size(); task++) {
            if (!times.get(task).isEmpty()) {
                measured.add(tasks.get(task));
            }
        }
        Map<String, Double> means = measured.stream()
                .collect(Collectors.groupingBy(Task::family, Collectors.averagingLong(Task::durationNanos)));
        for (int number = 0; number < tasks.size(); number++) {
            Task task = tasks.get(number);
            Double mean = times.get(number).isEmpty() ? means.get(task.family()) : null;
            if (mean != null) {
                tasks.set(
                        number, task.toBuilder().durationNanos(Math.round(mean)).build());
            }
        }
    }

    private Graph rebuild(Graph graph, Timing timing) {
        Capture capture = Objects.requireNonNull(graph.capture());
        GraphBuilder builder =
                new GraphBuilder(new Capture(capture.hasViews(), capture.mergedEdges(), capture.addresses(), timing));
        graph.tensors().forEach(builder::declare);
        for (Op op : graph.ops()) {
            if (op instanceof Op.Submit submit) {
                builder.submit(tasks.get(submit.task()));
            } else if (op instanceof Op.BeginScope scope) {
                builder.beginScope(scope.manual());
            } else {
                builder.endScope();
            }
        }
        return builder.build();
    }

    private static Origin origin(Task task) {
        return Objects.requireNonNull(task.origin());
    }

    private static String more(int all) {
        return all == 1 ? "" : " and " + (all - 1) + " more";
    }

    private static BadInputException foreign(String evidence) {
        return new BadInputException("the timing is from another graph: " + evidence);
    }
}
