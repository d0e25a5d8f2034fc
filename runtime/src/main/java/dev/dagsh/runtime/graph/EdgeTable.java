package dev.dagsh.runtime.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The edges into each task: as they are listed, and as a sorted row of distinct producers. */
final class EdgeTable {
    // A link is a producer's number above two flags.
    private static final int RETAINS = 1;
    private static final int FIXED = 2;
    private static final int FLAG_BITS = 2;

    private final List<Edge> edges = new ArrayList<>();
    private final IntArrayList edgesEnd = IntArrayList.of(0);
    private final IntArrayList links = new IntArrayList();
    private final IntArrayList linksEnd = IntArrayList.of(0);

    /** Adds an edge into the current task. A fixed edge is one that a run has without a lookup. */
    void add(Edge edge, boolean fixed) {
        edges.add(edge);
        if (edge.producer() >= 0) {
            links.add((edge.producer() << FLAG_BITS) | (fixed ? FIXED : 0) | (edge.retains() ? RETAINS : 0));
        }
    }

    /** Ends the current task's row, and merges its links to each producer into the strongest. */
    void endTask() {
        int start = linksEnd.getInt(linksEnd.size() - 1);
        int[] row = links.elements();
        IntArrays.unstableSort(row, start, links.size());
        int end = start;
        for (int i = start; i < links.size(); i++) {
            if (end > start && row[end - 1] >> FLAG_BITS == row[i] >> FLAG_BITS) {
                row[end - 1] |= row[i];
            } else {
                row[end++] = row[i];
            }
        }
        links.size(end);
        linksEnd.add(end);
        edgesEnd.add(edges.size());
    }

    List<Edge> all() {
        return Collections.unmodifiableList(edges);
    }

    List<Edge> into(int task) {
        return List.copyOf(edges.subList(edgesEnd.getInt(task), edgesEnd.getInt(task + 1)));
    }

    int[] producers(int task) {
        return producersWith(task, 0);
    }

    int[] fixed(int task) {
        return producersWith(task, FIXED);
    }

    private int[] producersWith(int task, int flags) {
        int start = linksEnd.getInt(task);
        int[] producers = new int[linksEnd.getInt(task + 1) - start];
        int count = 0;
        for (int i = 0; i < producers.length; i++) {
            int link = links.getInt(start + i);
            if ((link & flags) == flags) {
                producers[count++] = link >> FLAG_BITS;
            }
        }
        return count == producers.length ? producers : Arrays.copyOf(producers, count);
    }

    boolean joins(int task, int producer) {
        return link(task, producer) >= 0;
    }

    boolean retains(int task, int producer) {
        int link = link(task, producer);
        return link >= 0 && (link & RETAINS) != 0;
    }

    /** A task's link to a producer, or -1. */
    private int link(int task, int producer) {
        int end = linksEnd.getInt(task + 1);
        int found = Arrays.binarySearch(links.elements(), linksEnd.getInt(task), end, producer << FLAG_BITS);
        int at = found >= 0 ? found : -found - 1;
        return at < end && links.getInt(at) >> FLAG_BITS == producer ? links.getInt(at) : -1;
    }
}
