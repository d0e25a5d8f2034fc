package dev.dagsh.runtime.capacity;

import dev.dagsh.runtime.graph.Plan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.CancellationException;

/**
 * The most of some tasks that no path orders. By Dilworth's theorem that is the fewest chains that cover them. Each
 * starts as a chain of its own, and each unit of a flow along the edges, from one of them to another, joins two chains.
 */
final class Width {
    private static final int UNREACHED = -1;

    // A task is two nodes, its start and its end. Arcs come in pairs, so that arc ^ 1 is the reverse.
    private final int[] firstArc;
    private final IntArrayList nextArc = new IntArrayList();
    private final IntArrayList head = new IntArrayList();
    private final IntArrayList room = new IntArrayList();

    /** The ends of the tasks that are last in their chains, and the starts of those that are first. */
    private final BitSet sources = new BitSet();

    private final BitSet sinks = new BitSet();
    private final int[] level;

    private Width(Plan plan, BitSet chosen) {
        int tasks = plan.graph().tasks().size();
        firstArc = new int[2 * tasks];
        level = new int[2 * tasks];
        Arrays.fill(firstArc, -1);
        for (int task = 0; task < tasks; task++) {
            join(2 * task, 2 * task + 1);
            sinks.set(2 * task, chosen.get(task));
            sources.set(2 * task + 1, chosen.get(task));
        }
        // The arcs that were added last are tried first, and those lead to the nearest consumers.
        for (int task = tasks - 1; task >= 0; task--) {
            for (int producer : plan.producers(task)) {
                join(2 * producer + 1, 2 * task);
            }
        }
    }

    /** The width if it is above {@code enough}, and otherwise some number that is not. */
    static int of(Plan plan, BitSet chosen, int enough) {
        int chains = chosen.cardinality();
        if (chains > enough) {
            Width network = new Width(plan, chosen);
            for (int joined = 1; joined > 0 && chains > enough; chains -= joined) {
                joined = network.joinChains();
            }
        }
        return chains;
    }

    private void join(int from, int to) {
        addArc(from, to, Integer.MAX_VALUE);
        addArc(to, from, 0);
    }

    private void addArc(int from, int to, int capacity) {
        nextArc.add(firstArc[from]);
        firstArc[from] = head.size();
        head.add(to);
        room.add(capacity);
    }

    /** One phase of Dinic's algorithm. */
    private int joinChains() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        findLevels();
        int[] untried = firstArc.clone();
        int joined = 0;
        for (int source = sources.nextSetBit(0); source >= 0; source = sources.nextSetBit(source + 1)) {
            joined += pushFrom(source, untried) ? 1 : 0;
        }
        return joined;
    }

    private void findLevels() {
        Arrays.fill(level, UNREACHED);
        IntArrayList queue = IntArrayList.toList(sources.stream());
        queue.forEach(source -> level[source] = 0);
        for (int i = 0; i < queue.size(); i++) {
            int node = queue.getInt(i);
            for (int arc = firstArc[node]; arc >= 0; arc = nextArc.getInt(arc)) {
                if (room.getInt(arc) > 0 && level[head.getInt(arc)] == UNREACHED) {
                    level[head.getInt(arc)] = level[node] + 1;
                    queue.add(head.getInt(arc));
                }
            }
        }
    }

    private boolean pushFrom(int source, int[] untried) {
        IntArrayList path = new IntArrayList();
        int node = source;
        while (!sinks.get(node)) {
            int arc = untried[node];
            if (arc >= 0 && room.getInt(arc) > 0 && level[head.getInt(arc)] == level[node] + 1) {
                path.push(arc);
                node = head.getInt(arc);
            } else if (arc < 0 && path.isEmpty()) {
                return false;
            } else {
                node = arc < 0 ? head.getInt(path.popInt() ^ 1) : node;
                untried[node] = nextArc.getInt(untried[node]);
            }
        }
        path.forEach(arc -> {
            room.set(arc, room.getInt(arc) - 1);
            room.set(arc ^ 1, room.getInt(arc ^ 1) + 1);
        });
        sources.clear(source);
        sinks.clear(node);
        return true;
    }
}
