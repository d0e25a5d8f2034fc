package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.simulator.diagnose.explain.History.Node;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Walks back from a fault, through what each step read and what its actor did before. That reaches most of the run, so
 * each kind of link has a length, which gives each step a distance from the fault.
 */
final class Slice {
    /** To the same actor's step before, if that only passed the cause on. */
    private static final int RELAY = 1;
    /** To a stale read and the step that made it so, and to a write that this step overwrote unseen. */
    private static final int RACE = 2;
    /** To what a checker remembered when it found the fault: the other half of the broken promise. */
    private static final int EVIDENCE = 2;
    /** To the same actor's step before, in the same piece of work. */
    private static final int SAME_WORK = 5;
    /** To the write that this step read. */
    private static final int SOURCE = 5;
    /** To the same actor's work on another task. */
    private static final int OTHER_WORK = 10;

    private static final int MOST_SKIPPED = 32;

    private record Lead(Node node, int distance) {}

    private final History history;
    private final Layout layout;
    private final Map<Node, Integer> distances = new LinkedHashMap<>();
    private final PriorityQueue<Lead> leads =
            new PriorityQueue<>(Comparator.comparingInt(Lead::distance).thenComparingInt(lead -> -lead.node.index()));

    Slice(History history, Layout layout) {
        this.history = history;
        this.layout = layout;
    }

    /** Adds a place to walk back from. */
    void lead(@Nullable Node node, int distance) {
        if (node != null && !distances.containsKey(node)) {
            leads.add(new Lead(node, distance));
        }
    }

    /** That many of the nearest steps, nearest first, each with its distance. */
    Map<Node, Integer> nearest(int count) {
        while (distances.size() < count && !leads.isEmpty()) {
            Lead lead = leads.remove();
            if (distances.putIfAbsent(lead.node, lead.distance) == null) {
                followCells(lead.node, lead.distance);
                followActor(lead.node, lead.distance);
            }
        }
        return distances;
    }

    private void followCells(Node node, int distance) {
        for (int address : node.cells()) {
            Node source = history.source(node, address);
            if (layout.regionOf(address).kind() == Region.Kind.GHOST) {
                lead(node.equals(history.last()) ? source : null, distance + EVIDENCE);
            } else if (source != null && !node.reads(address) && source.step.actor() != node.step.actor()) {
                lead(source, distance + RACE);
            } else {
                lead(history.overtaker(node, address), distance + RACE);
                lead(source, distance + SOURCE);
            }
        }
    }

    /** Steps that only pass a cause on, and the turns of a loop, are next to no distance apart. */
    private void followActor(Node node, int distance) {
        Node before = node.previous();
        if (before == null) {
            return;
        }
        int mine = node.step.about();
        int its = before.step.about();
        if (history.isOvertaken(before)) {
            lead(before, distance + RACE);
        } else if (before.isPoll || (its == mine && before.step.name().equals(node.step.name()))) {
            lead(before, distance + (node.isPoll || !before.isPoll ? 0 : SAME_WORK));
        } else if (mine >= 0 && ((its < 0 && !before.step.hasEffect()) || history.isTransient(before))) {
            lead(before, distance + RELAY);
        } else {
            lead(before, distance + (its == mine || its < 0 || (mine < 0 && !node.isPoll) ? SAME_WORK : OTHER_WORK));
        }
        lead(mine < 0 ? null : lastAbout(mine, before), distance + SAME_WORK);
    }

    /** The actor's own last step about the task, if only steps about no task have come since. */
    private static @Nullable Node lastAbout(int task, Node from) {
        Node node = from;
        for (int skipped = 0; node != null && node.step.about() < 0 && skipped < MOST_SKIPPED; skipped++) {
            node = node.previous();
        }
        return node != null && node.step.about() == task ? node : null;
    }
}
