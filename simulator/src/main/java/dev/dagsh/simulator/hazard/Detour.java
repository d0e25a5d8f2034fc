package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.RuntimeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A longer path that joins the same two tasks as an edge, and so makes it redundant.
 *
 * @param path the tasks on the shortest such path, from the edge's producer to its consumer
 * @param removable false if the edge keeps its producer's memory alive for the consumer
 */
public record Detour(Edge edge, List<Integer> path, boolean removable) {
    private static final long MOST_TASKS_ON_PATHS = 5_000_000;

    /** One for each pair of tasks that {@link RedundantEdges} counts, by consumer. */
    public static List<Detour> all(Plan plan, RuntimeKind runtime) {
        Map<Integer, List<Edge>> edges = plan.promisedEdges().stream().collect(Collectors.groupingBy(Edge::consumer));
        Ancestry ancestry = new Ancestry(plan, 0, Integer.MAX_VALUE);
        List<Detour> detours = new ArrayList<>();
        long listed = 0;
        for (int task = 0; task < plan.graph().tasks().size(); task++) {
            long before = ancestry.impliedEdges();
            ancestry.visit(task);
            Map<Integer, List<Integer>> paths = pathsInto(plan, task, ancestry.impliedEdges() - before);
            for (Edge edge : retainingFirst(edges.getOrDefault(task, List.of()))) {
                List<Integer> path = paths.remove(edge.producer());
                if (path != null) {
                    detours.add(new Detour(edge, path, !keepsMemory(plan, edge, runtime)));
                    listed += path.size();
                }
            }
            if (listed > MOST_TASKS_ON_PATHS) {
                throw new BadInputException(
                        "the paths are past the limit of 5,000,000 tasks in all; analyze counts the redundant edges");
            }
        }
        return detours;
    }

    /** A capture can have several edges between two tasks. The strongest stands for them. */
    private static List<Edge> retainingFirst(List<Edge> edges) {
        return edges.stream()
                .sorted(Comparator.comparingInt(Edge::producer)
                        .thenComparing(edge -> !edge.retains())
                        .thenComparing(edge -> edge.source() != Edge.Source.CREATOR))
                .toList();
    }

    /** Searches back from the task's producers, breadth first, until it has met so many of them again. */
    private static Map<Integer, List<Integer>> pathsInto(Plan plan, int task, long covered) {
        int[] producers = plan.promised(task);
        Map<Integer, Integer> towardsTask = new HashMap<>();
        Deque<Integer> frontier = new ArrayDeque<>();
        for (int producer : producers) {
            towardsTask.put(producer, task);
            frontier.add(producer);
        }
        Map<Integer, List<Integer>> paths = new HashMap<>();
        while (paths.size() < covered) {
            int later = frontier.remove();
            for (int earlier : plan.promised(later)) {
                if (earlier >= producers[0] && towardsTask.putIfAbsent(earlier, later) == null) {
                    frontier.add(earlier);
                } else if (Arrays.binarySearch(producers, earlier) >= 0 && !paths.containsKey(earlier)) {
                    List<Integer> path = new ArrayList<>(List.of(earlier));
                    for (Integer on = later; on != null; on = towardsTask.get(on)) {
                        path.add(on);
                    }
                    paths.put(earlier, path);
                }
            }
        }
        return paths;
    }

    /** hbg frees nothing during a run. */
    private static boolean keepsMemory(Plan plan, Edge edge, RuntimeKind runtime) {
        Task producer = plan.graph().tasks().get(edge.producer());
        Origin origin = producer.origin();
        boolean hasMemory = edge.source() == Edge.Source.CREATOR
                || !producer.allocations().isEmpty()
                || (origin != null && !origin.outputs().isEmpty());
        return runtime != RuntimeKind.HBG && edge.retains() && hasMemory;
    }
}
