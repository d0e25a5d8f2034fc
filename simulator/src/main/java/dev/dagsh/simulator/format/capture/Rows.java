package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.RecordedEdge;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.simulator.format.capture.Swimlane.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The records of a run, sorted out by the tasks of a graph. It refuses a row of a task that the graph lacks. */
final class Rows {
    private final Graph graph;
    private final Map<Long, Integer> numbers = new HashMap<>();
    private final List<List<Block>> blocks = new ArrayList<>();
    private final BitSet recordedGraphs = new BitSet();
    private final BitSet skipped = new BitSet();
    private final long[] submitted;
    private final long[] completed;

    // By task, of all its producers. Those that ran on no core stand for their own.
    private final long[] producersEnded;
    private final long[] producersNoticed;

    Rows(Graph graph, Swimlane run, boolean mayHaveNodes) {
        this.graph = graph;
        int tasks = graph.tasks().size();
        for (int task = 0; task < tasks; task++) {
            numbers.put(origin(task).id(), task);
            blocks.add(new ArrayList<>(0));
        }
        submitted = unknown(tasks);
        completed = unknown(tasks);
        producersEnded = unknown(tasks);
        producersNoticed = unknown(tasks);
        addBlocks(run, mayHaveNodes);
        run.phases("dummy_task", "predicated_skip").forEach(this::addInstant);
        run.submits().forEach(thread -> thread.forEach(this::addSubmit));
        followEdges();
    }

    private static long[] unknown(int tasks) {
        long[] times = new long[tasks];
        Arrays.fill(times, Timing.UNKNOWN);
        return times;
    }

    private void addBlocks(Swimlane run, boolean mayHaveNodes) {
        Set<Long> strangers = new LinkedHashSet<>();
        List<Block> byStart = run.blocks().stream()
                .sorted(Comparator.comparingLong(Block::start).thenComparingInt(Block::core))
                .toList();
        for (Block block : byStart) {
            Integer task = numbers.get(block.task());
            if (task == null && mayHaveNodes) {
                task = parentOf(block.task());
            }
            if (task == null) {
                strangers.add(block.task());
                continue;
            }
            recordedGraphs.set(
                    task,
                    recordedGraphs.get(task) || block.task() != origin(task).id());
            blocks.get(task).add(block);
            completed[task] = Math.max(completed[task], block.noticed());
        }
        if (!strangers.isEmpty()) {
            long id = strangers.iterator().next();
            throw TimedGraph.foreign("it has rows for task " + Long.toUnsignedString(id) + " (" + Origin.nameOf(id)
                    + ")" + TimedGraph.more(strangers.size()) + ", which the graph lacks");
        }
    }

    /** A node's id of the older form is also that of a task on ring 1, so its parent must have no kernel of its own. */
    private @Nullable Integer parentOf(long node) {
        if (Origin.isNode(node)) {
            return numbers.get(Origin.parentOf(node));
        }
        Integer parent = node >>> Integer.SIZE == 1 ? numbers.get((node & 0xFFFF_FFFFL) >>> 10) : null;
        return parent != null && graph.tasks().get(parent).on() == Shape.DUMMY ? parent : null;
    }

    private void addInstant(Swimlane.Phase instant) {
        Integer task = numbers.get(instant.task());
        if (task != null && blocks.get(task).isEmpty()) {
            completed[task] = instant.start();
            skipped.set(task, instant.kind().equals("predicated_skip"));
        }
    }

    /** Allocations are submitted too, and are no tasks. A task can be placed just before its submit returns. */
    private void addSubmit(Swimlane.Submit submit) {
        Integer task = numbers.get(submit.task());
        if (task != null) {
            submitted[task] = blocks.get(task).stream()
                    .mapToLong(block -> block.isStamped() ? block.dispatched() : block.start())
                    .reduce(Math.max(submit.start(), submit.end()), Math::min);
        }
    }

    private void followEdges() {
        long[] ended = unknown(blocks.size());
        for (int task = 0; task < ended.length; task++) {
            for (RecordedEdge edge : origin(task).edges()) {
                int producer = graph.indexOf(edge.from());
                if (producer >= 0) {
                    producersEnded[task] = Math.max(producersEnded[task], ended[producer]);
                    producersNoticed[task] =
                            Math.max(producersNoticed[task], Math.max(completed[producer], producersNoticed[producer]));
                }
            }
            ended[task] = blocks.get(task).stream().mapToLong(Block::end).max().orElse(producersEnded[task]);
        }
    }

    private Origin origin(int task) {
        return Objects.requireNonNull(graph.tasks().get(task).origin());
    }

    int tasks() {
        return blocks.size();
    }

    /** By their starts. */
    List<Block> of(int task) {
        return blocks.get(task);
    }

    /** Whether its rows are those of the nodes of a graph that it replays. */
    boolean isRecordedGraph(int task) {
        return recordedGraphs.get(task);
    }

    /** Whether its predicate kept it from running. */
    boolean wasSkipped(int task) {
        return skipped.get(task);
    }

    long submitted(int task) {
        return submitted[task];
    }

    long completed(int task) {
        return completed[task];
    }

    /** Whether the block was placed before its task's producers were known to have finished, and so was gated. */
    boolean wasStaged(Block block) {
        Integer task = numbers.get(block.task());
        return task != null && block.isStamped() && block.dispatched() < producersNoticed[task];
    }

    /** Whether the task was placed before its producers had ended, and waited for them, as only a staged one does. */
    boolean waitedAtTheGate(int task) {
        return startAfterProducers(task) >= 0
                && of(task).stream().anyMatch(block -> block.isStamped() && block.dispatched() < producersEnded[task]);
    }

    /** How long after its last producer's end the task first started. It is negative if the run broke an edge. */
    long startAfterProducers(int task) {
        return of(task).isEmpty() ? 0 : of(task).get(0).start() - producersEnded[task];
    }
}
