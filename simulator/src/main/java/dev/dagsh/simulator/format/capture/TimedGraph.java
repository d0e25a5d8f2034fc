package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.timing.BlockTimes;
import dev.dagsh.runtime.timing.Stint;
import dev.dagsh.runtime.timing.TaskTimes;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.capture.Swimlane.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Joins a captured graph with the timing of its run, and refuses timing that cannot be of this graph. */
final class TimedGraph {
    private static final int AIC_AND_ONE_AIV = 0b011;

    /** The cores' clocks differ by a few cycles. */
    private static final long CLOCK_SKEW_NANOS = 1_000;

    private final Swimlane run;
    private final Rows rows;
    private final NavigableMap<Long, Long> drains = new TreeMap<>();
    private final List<Task> tasks = new ArrayList<>();
    private final List<BlockTimes> times = new ArrayList<>();
    private final List<TaskTimes> recorded = new ArrayList<>();
    private final List<String> incomplete = new ArrayList<>();
    private final List<String> tooSoon = new ArrayList<>();

    private TimedGraph(Swimlane run, Rows rows) {
        this.run = run;
        this.rows = rows;
        run.phases("drain").forEach(drain -> drains.merge(drain.start(), drain.end(), Math::max));
    }

    static Graph of(Graph graph, Swimlane run, boolean mayHaveNodes, Consumer<String> doubt) {
        TimedGraph timed = new TimedGraph(run, new Rows(graph, run, mayHaveNodes));
        for (int task = 0; task < graph.tasks().size(); task++) {
            timed.add(task, graph.tasks().get(task));
        }
        if (!timed.incomplete.isEmpty()) {
            doubt.accept("it lacks rows for " + timed.incomplete.get(0) + more(timed.incomplete.size())
                    + ", so it is cut short or from another graph; a task with no rows takes its kernel's mean time");
            timed.fillGaps();
        }
        if (!timed.tooSoon.isEmpty()) {
            doubt.accept("it starts " + timed.tooSoon.get(0) + more(timed.tooSoon.size())
                    + " before a producer has ended, so it is damaged or from another graph");
        }
        if (graph.tasks().stream().noneMatch(Task::earlyResolve)) {
            timed.flagProducersOfStaged(graph);
        }
        long schedulersStart =
                run.phases().stream().mapToLong(Swimlane.Phase::start).min().orElse(0);
        Timing timing =
                new Timing(Medians.of(run, timed.rows), run.spanNanos(), timed.times, timed.recorded, schedulersStart);
        return graph.with(timed.tasks, Objects.requireNonNull(graph.capture()).with(timing));
    }

    private void add(int number, Task task) {
        List<Block> own = rows.of(number);
        if (rows.startAfterProducers(number) < -CLOCK_SKEW_NANOS) {
            tooSoon.add(task.label());
        }
        if (own.isEmpty()) {
            if (task.on() != Shape.DUMMY && !rows.wasSkipped(number)) {
                incomplete.add(task.label());
            }
            // The runtime completes a skipped task as it does a dummy.
            tasks.add(rows.wasSkipped(number) ? task.toBuilder().on(Shape.DUMMY).build() : task);
            times.add(BlockTimes.NONE);
        } else if (rows.isRecordedGraph(number)) {
            addRecordedGraph(task, own);
        } else {
            addBlocks(task, own);
        }
        recorded.add(new TaskTimes(rows.submitted(number), rows.completed(number), stints(tasks.get(number), own)));
    }

    /** The file has no edges between the nodes, so they count as one block, as long as they took together. */
    private void addRecordedGraph(Task parent, List<Block> nodes) {
        long nanos = nodes.stream().mapToLong(Block::end).max().orElseThrow()
                - nodes.get(0).start();
        times.add(new BlockTimes(nanos));
        tasks.add(parent.toBuilder()
                .on(run.chip().isMatrix(nodes.get(0)) ? Shape.AIC : Shape.AIV)
                .blocks(1)
                .durationNanos(nanos)
                .origin(origin(parent).ofKernel(Objects.requireNonNullElse(parent.kernelName(), "recorded_graph")))
                .build());
    }

    private void addBlocks(Task task, List<Block> own) {
        List<Block> matrix = own.stream().filter(run.chip()::isMatrix).toList();
        List<Block> vector =
                own.stream().filter(row -> !run.chip().isMatrix(row)).toList();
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
        if (own.size() < blocks * (aics + aivs)) {
            incomplete.add(task.label());
        }
        BlockTimes measured = deal(seen, aics, aivs, matrix.isEmpty() ? own : matrix, vector.isEmpty() ? own : vector);
        times.add(measured);
        tasks.add(task.toBuilder()
                .lanes(lanes)
                .blocks(blocks)
                .syncStart(task.syncStart() || (blocks > 1 && isCohort(own)))
                .durationNanos(measured.meanNanos())
                .build());
    }

    /** A drain places one cohort and nothing else. Each block of a cohort has a core of its own. */
    private boolean isCohort(List<Block> own) {
        return own.stream().allMatch(this::wasPlacedInDrain)
                && own.stream().map(Block::core).distinct().count() == own.size();
    }

    private boolean wasPlacedInDrain(Block block) {
        // Each scheduler has a record of the drain, so the one that holds the block is among the last few to begin.
        return block.isStamped()
                && drains.headMap(block.dispatched(), true).descendingMap().values().stream()
                        .limit(Math.max(1, run.chip().schedulers()))
                        .anyMatch(end -> block.dispatched() <= end);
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

    /** Numbers the blocks as {@link #deal} does. */
    private List<Stint> stints(Task task, List<Block> own) {
        int aivsEach = Math.max(1, Integer.bitCount(task.lanes() >>> 1));
        int aics = 0;
        int aivs = 0;
        List<Stint> stints = new ArrayList<>(own.size());
        for (Block row : own) {
            int block = run.chip().isMatrix(row) ? aics++ : aivs++ / aivsEach;
            stints.add(new Stint(
                    run.chip().place(row),
                    block % task.blocks(),
                    row.dispatched(),
                    row.start(),
                    row.end(),
                    row.noticed()));
        }
        return stints;
    }

    /** An older graph does not record the flag. But a task is staged only if all its producers have it. */
    private void flagProducersOfStaged(Graph graph) {
        IntStream.range(0, tasks.size())
                .filter(rows::waitedAtTheGate)
                .flatMap(task -> origin(tasks.get(task)).edges().stream().mapToInt(edge -> graph.indexOf(edge.from())))
                .filter(producer -> producer >= 0)
                .distinct()
                .forEach(producer -> tasks.set(
                        producer,
                        tasks.get(producer).toBuilder().earlyResolve(true).build()));
    }

    private void fillGaps() {
        Map<String, Double> means = IntStream.range(0, tasks.size())
                .filter(task -> !times.get(task).isEmpty())
                .mapToObj(tasks::get)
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

    private static Origin origin(Task task) {
        return Objects.requireNonNull(task.origin());
    }

    static String more(int all) {
        return all == 1 ? "" : " and " + (all - 1) + " more";
    }

    static BadInputException foreign(String evidence) {
        return new BadInputException("the timing is from another graph: " + evidence);
    }
}
