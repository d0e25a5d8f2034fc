package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.protocol.Code.Stop;
import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/** A state of an {@link Automaton}, with the edges out of it that are known so far. */
final class Node {
    /**
     * What follows from a result in an outer state.
     *
     * @param to the number of the next node
     * @param passed false if the test of an {@code until} refuses the value
     */
    record Edge(int outer, long result, int to, int outerAfter, boolean passed) {}

    final Stop stop;
    final Operation next;
    /** Where the same results would have taken the actor, had no other code written to outer variables. */
    final Stop alone;

    final int outerAlone;

    /** Open addressing, at most half full. It is read with no lock: an edge that is missed is looked for again. */
    private volatile @Nullable Edge[] edges = new Edge[2];

    private int size;

    Node(Stop stop, Stop alone, int outerAlone) {
        this.stop = stop;
        this.alone = alone;
        this.outerAlone = outerAlone;
        next = stop.next();
    }

    @Nullable
    Edge edge(int outer, long result) {
        @Nullable Edge[] table = edges;
        for (int slot = hash(outer, result); ; slot++) {
            Edge edge = table[slot & (table.length - 1)];
            if (edge == null || (edge.result == result && edge.outer == outer)) {
                return edge;
            }
        }
    }

    /** For one thread at a time. */
    void add(Edge edge) {
        if (2 * ++size > edges.length) {
            @Nullable Edge[] larger = new Edge[2 * edges.length];
            for (Edge old : edges) {
                if (old != null) {
                    put(larger, old);
                }
            }
            edges = larger;
        }
        put(edges, edge);
    }

    private static void put(@Nullable Edge[] table, Edge edge) {
        int slot = hash(edge.outer, edge.result);
        while (table[slot & (table.length - 1)] != null) {
            slot++;
        }
        table[slot & (table.length - 1)] = edge;
    }

    private static int hash(int outer, long result) {
        return (int) HashCommon.mix(HashCommon.mix(result) + outer);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Node node
                && stop.equals(node.stop)
                && alone.equals(node.alone)
                && outerAlone == node.outerAlone;
    }

    @Override
    public int hashCode() {
        return 31 * (31 * stop.hashCode() + outerAlone) + alone.hashCode();
    }
}
