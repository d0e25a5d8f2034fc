package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The races of the accesses that no kernel makes: {@code get}, {@code put}, and the read of a predicate. No tag stands
 * for them, so nobody has taken charge of their order, and each is a hazard even in a manual scope.
 */
final class OutsideAccesses {
    private record Use(int op, Access access) {}

    private final OpOrder order;
    private final List<Use> outside = new ArrayList<>();
    private final Map<Tensor, List<Use>> byTensor = new HashMap<>();

    private OutsideAccesses(Plan plan) {
        order = new OpOrder(plan);
        Function<Task, @Nullable View> predicates = plan.graph().predicates();
        for (int at = 0; at < order.size(); at++) {
            if (order.op(at) instanceof Op.Access call) {
                Task standIn = Task.builder(call.verb() + " " + call.tensor())
                        .on(Shape.DUMMY)
                        .build();
                outside.add(new Use(at, new Access(standIn, call.writes() ? Tag.OUTPUT : Tag.INPUT, call.view())));
            } else if (order.taskOf(at) >= 0) {
                Task task = plan.graph().tasks().get(order.taskOf(at));
                addTask(at, task, task.hasPredicate() ? predicates.apply(task) : null);
            }
        }
    }

    private void addTask(int op, Task task, @Nullable View predicate) {
        List<Access> accesses = new ArrayList<>();
        task.arguments().stream()
                .filter(argument -> argument.tag() != Tag.NO_DEP && Access.touches(task, argument))
                .forEach(argument -> accesses.add(new Access(task, argument.tag(), argument.view())));
        if (predicate != null) {
            accesses.add(new Access(task, Tag.INPUT, predicate));
            outside.add(new Use(op, new Access(task, Tag.INPUT, predicate)));
        }
        accesses.forEach(access -> byTensor.computeIfAbsent(access.view().tensor(), unused -> new ArrayList<>())
                .add(new Use(op, access)));
    }

    /** One race for each pair. */
    static List<Race> races(Plan plan) {
        Graph graph = plan.graph();
        if (graph.tasks().stream().noneMatch(Task::hasPredicate)
                && graph.ops().stream().noneMatch(Op.Access.class::isInstance)) {
            return List.of();
        }
        OutsideAccesses accesses = new OutsideAccesses(plan);
        return accesses.outside.stream()
                .flatMap(use -> accesses.racesOf(use).stream())
                .toList();
    }

    private List<Race> racesOf(Use use) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        Map<Integer, Race> races = new TreeMap<>();
        ExactOverlap overlap = new ExactOverlap();
        for (Use rival : byTensor.getOrDefault(use.access.view().tensor(), List.of())) {
            if (rival.op != use.op
                    && (rival.access.tag().writes() || use.access.tag().writes())) {
                ExactOverlap.Answer answer = overlap.between(use.access.view(), rival.access.view());
                if (answer == ExactOverlap.Answer.SHARED || answer == ExactOverlap.Answer.UNDECIDED) {
                    boolean certain = answer == ExactOverlap.Answer.SHARED;
                    races.putIfAbsent(
                            rival.op,
                            rival.op < use.op
                                    ? new Race(rival.access, use.access, certain)
                                    : new Race(use.access, rival.access, certain));
                }
            }
        }
        IntSummaryStatistics range = races.keySet().stream().mapToInt(op -> op).summaryStatistics();
        BitSet ordered = order.upTo(use.op, range.getMin());
        ordered.or(order.from(use.op, range.getMax()));
        races.keySet().removeIf(ordered::get);
        return List.copyOf(races.values());
    }
}
