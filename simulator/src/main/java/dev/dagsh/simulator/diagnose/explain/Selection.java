package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.simulator.diagnose.explain.History.Node;
import dev.dagsh.simulator.run.replay.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Picks the steps of a slice that a reader needs. A step's cost is its distance from the fault, more or less these. */
final class Selection {
    /** For a step in which two of the fault's tasks meet. */
    private static final int MEETING = -8;
    /** For a step about other tasks alone. */
    private static final int ELSEWHERE = 10;
    /** For a step that learnt nothing and changed nothing for good, or that only passes a cause on. */
    private static final int IDLE = 16;
    /** For each step of the same name and task that has been picked. */
    private static final int REPEAT = 20;

    private final History history;
    private final Focus focus;
    private final int count;
    private final List<Node> picked = new ArrayList<>();

    Selection(History history, Focus focus, int count) {
        this.history = history;
        this.focus = focus;
        this.count = count;
    }

    /** The certain steps and then the cheapest, in the order in which they were taken. */
    List<Node> pick(Leads leads, Map<Node, Integer> distances, int dearest) {
        picked.addAll(leads.marked());
        leads.certain().forEach(this::add);
        Map<Node, Integer> costs = new LinkedHashMap<>();
        distances.forEach((node, distance) -> costs.put(node, distance + surcharge(node, leads.likely())));
        while (picked.size() < count) {
            picked.forEach(costs::remove);
            Node best = null;
            long least = dearest + 1L;
            for (Map.Entry<Node, Integer> entry : costs.entrySet()) {
                long cost = entry.getValue() + (entry.getValue() < least ? REPEAT * alike(entry.getKey()) : 0);
                if (cost < least) {
                    best = entry.getKey();
                    least = cost;
                }
            }
            if (best == null) {
                break;
            }
            add(best);
        }
        return picked.stream().sorted(Comparator.comparingInt(Node::index)).toList();
    }

    private void add(Node node) {
        if (picked.size() < count && !picked.contains(node)) {
            picked.add(node);
        }
    }

    private int surcharge(Node node, Set<Node> starts) {
        int tasks = focus.tasksIn(node.step);
        if (starts.contains(node)) {
            return tasks > 1 ? MEETING : 0;
        }
        boolean hasTasks = !focus.tasks().isEmpty();
        // A load before a compare-and-swap tells nothing that the swap does not.
        Node next = node.next();
        boolean learns = Arrays.stream(node.cells())
                .anyMatch(address -> history.source(node, address) != null && (next == null || !next.changes(address)));
        boolean onlyLooks = node.step.events().isEmpty() && node.step.writes().isEmpty() && !history.isOvertaken(node);
        boolean idle = history.isTransient(node)
                || (onlyLooks && (node.isPoll || (hasTasks && (!learns || node.step.task() < 0))));
        return (tasks > 1 ? MEETING : 0)
                + (hasTasks && tasks == 0 && node.step.about() >= 0 ? ELSEWHERE : 0)
                + (idle ? IDLE : 0);
    }

    /** The fault's own step does not count against its twin by another actor, which is the other half of it. */
    private long alike(Node node) {
        return picked.stream()
                .filter(other -> other.step.name().equals(node.step.name()) && other.step.about() == node.step.about())
                .filter(other -> other.step.actor() == node.step.actor() || !other.equals(history.last()))
                .filter(other -> origin(other).equals(origin(node)) && changes(other) >= changes(node))
                .count();
    }

    private static long changes(Node node) {
        return node.step.writes().stream().filter(Step.Write::changes).count();
    }

    /** The step that led into a stretch of like steps. One routine that is called from two places counts as two. */
    private static String origin(Node node) {
        Node before = node.previous();
        while (before != null && before.step.name().equals(node.step.name())) {
            before = before.previous();
        }
        return before == null || !node.step.hasEffect() ? "" : before.step.name();
    }
}
