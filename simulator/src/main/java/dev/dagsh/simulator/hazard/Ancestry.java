package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Promises;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import org.roaringbitmap.RoaringBitmap;

/**
 * Gives the ancestors of each task, in submit order, as a compressed set of <em>labels</em>. Labels number the tasks
 * depth first along the edges, so that a chain, a fan or a tree of ancestors is one run of them however the submits
 * were interleaved. A task's set is kept only until its last consumer has had its turn.
 */
final class Ancestry {
    /** An analysis that needs to know what is ordered before each task. */
    interface Visitor {
        /** Called for each task in submit order. The set must not be changed. */
        void visit(int task, RoaringBitmap ancestors);
    }

    private static final RoaringBitmap NONE = new RoaringBitmap();

    private final int[][] producers;
    private final int[] labels;
    private final int[] tasksByLabel;
    private final int[] lastConsumer;
    private final RoaringBitmap[] ancestors;

    /** A task's ancestors and itself, once asked for. All its consumers that have no other producer share it. */
    private final RoaringBitmap[] lineages;

    private final int firstLabel;
    private final int endOfLabels;
    private long impliedEdges;
    private long bytesMade;

    /** By the edges that the graph really gets. */
    Ancestry(Promises promises) {
        this(promises.graph().tasks().size(), promises::producers, 0, Integer.MAX_VALUE);
    }

    /** By the promised edges. Keeps only the ancestors whose labels lie in a range. */
    Ancestry(Promises promises, int firstLabel, int endOfLabels) {
        this(promises.graph().tasks().size(), promises::promised, firstLabel, endOfLabels);
    }

    private Ancestry(int tasks, IntFunction<int[]> producersOf, int firstLabel, int endOfLabels) {
        this.firstLabel = firstLabel;
        this.endOfLabels = endOfLabels;
        producers = new int[tasks][];
        labels = new int[tasks];
        tasksByLabel = new int[tasks];
        lastConsumer = new int[tasks];
        ancestors = new RoaringBitmap[tasks];
        lineages = new RoaringBitmap[tasks];
        Arrays.setAll(producers, producersOf);
        for (int task = 0; task < tasks; task++) {
            for (int producer : producers[task]) {
                lastConsumer[producer] = task;
            }
        }
        labelDepthFirst();
    }

    private void labelDepthFirst() {
        int[] visited = new int[labels.length];
        Arrays.fill(labels, -1);
        IntArrayList path = new IntArrayList();
        int nextLabel = 0;
        for (int root = labels.length - 1; root >= 0; root--) {
            if (labels[root] < 0) {
                path.push(root);
            }
            while (!path.isEmpty()) {
                int task = path.topInt();
                int[] row = producers[task];
                if (visited[task] == row.length) {
                    tasksByLabel[nextLabel] = path.popInt();
                    labels[task] = nextLabel++;
                } else if (labels[row[row.length - ++visited[task]]] < 0) {
                    path.push(row[row.length - visited[task]]);
                }
            }
        }
    }

    int label(int task) {
        return labels[task];
    }

    int task(int label) {
        return tasksByLabel[label];
    }

    /** Shows every task to each of the visitors. Can be called once. */
    void walk(Visitor... visitors) {
        for (int task = 0; task < labels.length; task++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            RoaringBitmap before = visit(task);
            for (Visitor visitor : visitors) {
                visitor.visit(task, before);
            }
        }
    }

    /** Keeps every task's set to the end, as {@link #addEdge} needs. */
    Ancestry keepingAll() {
        Arrays.fill(lastConsumer, Integer.MAX_VALUE);
        return this;
    }

    /** Adds an edge into the task that is being visited, and gives its ancestors now. */
    RoaringBitmap addEdge(int producer, int task) {
        ancestors[task] = RoaringBitmap.or(ancestors[task], lineage(producer));
        return ancestors[task];
    }

    /** The ancestors of the next task. The set must not be changed. */
    RoaringBitmap visit(int task) {
        int[] row = producers[task];
        RoaringBitmap all = switch (row.length) {
            case 0 -> NONE;
            case 1 -> lineage(row[0]);
            default -> union(row);
        };
        if (lastConsumer[task] > 0) {
            ancestors[task] = all;
        }
        for (int producer : row) {
            if (lastConsumer[producer] == task) {
                ancestors[producer] = NONE;
                lineages[producer] = NONE;
            }
        }
        return all;
    }

    /** How many edges into the tasks visited so far come from an ancestor of another of their producers. */
    long impliedEdges() {
        return impliedEdges;
    }

    /** The size of all the sets so far, whether or not they are still kept. */
    long bytesMade() {
        return bytesMade;
    }

    private RoaringBitmap lineage(int task) {
        if (lineages[task] == null) {
            lineages[task] = union(new int[] {task});
        }
        return lineages[task];
    }

    @SuppressWarnings("ReferenceEquality") // Siblings share one set, and comparing contents would cost what it saves.
    private RoaringBitmap union(int[] tasks) {
        RoaringBitmap all = new RoaringBitmap();
        RoaringBitmap lastAdded = NONE;
        for (int i = tasks.length - 1; i >= 0; i--) {
            int label = labels[tasks[i]];
            if (label >= firstLabel && label < endOfLabels && !all.checkedAdd(label)) {
                impliedEdges++;
            } else if (ancestors[tasks[i]] != lastAdded) {
                lastAdded = ancestors[tasks[i]];
                all.or(lastAdded);
            }
        }
        all.runOptimize();
        bytesMade += all.getLongSizeInBytes();
        return all;
    }
}
