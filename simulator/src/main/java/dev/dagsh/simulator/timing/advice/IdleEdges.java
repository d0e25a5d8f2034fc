package dev.dagsh.simulator.timing.advice;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.simulator.hazard.Concern;
import dev.dagsh.simulator.hazard.GraphCheck;
import dev.dagsh.simulator.hazard.OrderedPairs;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** The edges that order no shared element, and the test that the graph can do without some of them. */
final class IdleEdges {
    /**
     * Those from the tasks of one kernel to the tasks of another.
     *
     * @param producers by consumer
     * @param isAll whether the two kernels have no other edge
     */
    record Group(String producerKernel, String consumerKernel, Map<String, Set<String>> producers, boolean isAll) {}

    private record Kernels(String producer, String consumer) {}

    private IdleEdges() {}

    /** None for a capture that does not record its views, nor where an edge may order signals or a rank's own tasks. */
    static List<Group> of(GraphScene scene) {
        Plan plan = scene.plan();
        Capture capture = plan.graph().capture();
        if ((capture != null && !capture.hasViews())
                || plan.graph().hasWaits()
                || scene.settings().ranks() > 1) {
            return List.of();
        }
        List<Task> tasks = plan.graph().tasks();
        List<String> kernels = tasks.stream().map(Task::family).toList();
        ExactOverlap overlap = new ExactOverlap();
        Map<Kernels, Map<String, Set<String>>> idle = new LinkedHashMap<>();
        Set<Kernels> withOthers = new HashSet<>();
        for (int task = 0; task < tasks.size(); task++) {
            for (int producer : plan.producers(task)) {
                Kernels pair = new Kernels(kernels.get(producer), kernels.get(task));
                if (mayShare(tasks.get(producer), tasks.get(task), overlap)) {
                    withOthers.add(pair);
                } else {
                    idle.computeIfAbsent(pair, unseen -> new LinkedHashMap<>())
                            .computeIfAbsent(tasks.get(task).name(), unseen -> new LinkedHashSet<>())
                            .add(tasks.get(producer).name());
                }
            }
        }
        List<Group> groups = new ArrayList<>();
        idle.forEach((pair, edges) ->
                groups.add(new Group(pair.producer, pair.consumer, edges, !withOthers.contains(pair))));
        return groups;
    }

    /** A NO_DEP argument may be written, and a capture has no view of an OUTPUT. */
    private static boolean mayShare(Task producer, Task consumer, ExactOverlap overlap) {
        if (hidesAccesses(producer) || hidesAccesses(consumer) || hasUnseenOutputs(producer)) {
            return true;
        }
        for (Argument first : producer.arguments()) {
            for (Argument second : consumer.arguments()) {
                if ((first.tag() != Tag.INPUT || second.tag() != Tag.INPUT)
                        && first.view().tensor().equals(second.view().tensor())
                        && overlap.between(first.view(), second.view()) != ExactOverlap.Answer.APART) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A kernel that names no tensor still does something, and a predicate reads what no tag names. */
    private static boolean hidesAccesses(Task task) {
        return (task.on() != Shape.DUMMY && task.arguments().isEmpty() && !hasUnseenOutputs(task))
                || task.option(TaskOption.IF) != null;
    }

    private static boolean hasUnseenOutputs(Task task) {
        Origin origin = task.origin();
        return origin != null && !origin.outputs().isEmpty();
    }

    /** An idle edge can be a link in the only path between two other tasks. So the whole graph is checked again. */
    static boolean canSpare(GraphScene before, GraphScene after) {
        Plan was = GraphCheck.plan(before.graph(), before.settings());
        Plan is = GraphCheck.plan(after.graph(), after.settings());
        RuntimeKind runtime = before.settings().runtime();
        return findings(was, runtime) == findings(is, runtime) && blindOrder(was) == blindOrder(is);
    }

    /** Taking edges out can only add to these, so the same count means the same findings. */
    private static long findings(Plan plan, RuntimeKind runtime) {
        GraphCheck check = GraphCheck.of(plan, runtime);
        return Arrays.stream(Concern.values()).mapToLong(check.races()::pairs).sum()
                + check.races().undecidedPairs()
                + check.escapes().size()
                + check.unretained().size();
    }

    /**
     * How many ordered pairs there are that {@code check} could not judge: with a task that hides its accesses, or from a
     * captured OUTPUT to a manual scope, which records no creator edge.
     */
    private static long blindOrder(Plan plan) {
        List<Task> tasks = plan.graph().tasks();
        IntPredicate silent = task -> hidesAccesses(tasks.get(task));
        IntPredicate works = task -> tasks.get(task).on() != Shape.DUMMY;
        return OrderedPairs.count(plan, silent, works)
                + OrderedPairs.count(plan, works, silent)
                + OrderedPairs.count(plan, task -> hasUnseenOutputs(tasks.get(task)), plan::isManual);
    }
}
