package dev.dagsh.simulator.hazard.waits;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The strongly connected components of a graph with no self-loops, by Tarjan's method and without recursion. */
final class Cycles {
    private static final int NONE = -1;

    private record Visit(int node, PrimitiveIterator.OfInt rest) {}

    private final IntFunction<PrimitiveIterator.OfInt> successors;

    /** For a node on a cycle, the root of its component. */
    private final int[] component;

    private final int[] number;
    private final int[] lowest;
    private final IntArrayList open = new IntArrayList();
    private int visited;

    Cycles(int nodes, IntFunction<PrimitiveIterator.OfInt> successors) {
        this.successors = successors;
        component = new int[nodes];
        number = new int[nodes];
        lowest = new int[nodes];
        Arrays.fill(component, NONE);
        for (int node = 0; node < nodes; node++) {
            if (number[node] == 0) {
                search(node);
            }
        }
    }

    private void search(int root) {
        Deque<Visit> path = new ArrayDeque<>(List.of(enter(root)));
        while (!path.isEmpty()) {
            Visit visit = path.element();
            if (!visit.rest.hasNext()) {
                leave(path.pop().node, path.peek());
                continue;
            }
            int next = visit.rest.nextInt();
            if (number[next] == 0) {
                path.push(enter(next));
            } else {
                lowest[visit.node] = Math.min(lowest[visit.node], number[next]);
            }
        }
    }

    private Visit enter(int node) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        number[node] = ++visited;
        lowest[node] = visited;
        open.push(node);
        return new Visit(node, successors.apply(node));
    }

    private void leave(int node, @Nullable Visit caller) {
        if (caller != null) {
            lowest[caller.node] = Math.min(lowest[caller.node], lowest[node]);
        }
        if (lowest[node] == number[node]) {
            int root = open.topInt() == node ? NONE : node;
            for (int member = NONE; member != node; ) {
                member = open.popInt();
                component[member] = root;
                // No later search takes a closed node for a way back.
                number[member] = Integer.MAX_VALUE;
            }
        }
    }

    boolean contain(int node) {
        return component[node] != NONE;
    }

    boolean join(int one, int other) {
        return contain(one) && component[one] == component[other];
    }

    /** A shortest cycle through a node that is on one, against the edges: the node, what leads to it, and so on. */
    IntList backFrom(int start) {
        Int2IntMap cameFrom = new Int2IntOpenHashMap();
        IntArrayFIFOQueue frontier = new IntArrayFIFOQueue();
        for (frontier.enqueue(start); !cameFrom.containsKey(start); ) {
            int node = frontier.dequeueInt();
            IntList following = new IntArrayList();
            successors.apply(node).forEachRemaining((int next) -> following.add(next));
            following.sort(null);
            for (int next : following) {
                if (join(start, next) && !cameFrom.containsKey(next)) {
                    cameFrom.put(next, node);
                    frontier.enqueue(next);
                }
            }
        }
        IntList cycle = IntArrayList.of(start);
        for (int node = cameFrom.get(start); node != start; node = cameFrom.get(node)) {
            cycle.add(node);
        }
        return cycle;
    }
}
