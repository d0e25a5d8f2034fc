package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.ScopeStats;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds the allocated tensors that tmr may free too soon. It keeps one until its creator's scope has ended, and the
 * tasks that retain the creator have finished. In a manual scope, only an explicit edge retains.
 */
final class Lifetimes implements Ancestry.Visitor {
    private final Plan plan;
    private final List<Task> tasks;
    private final Ancestry ancestry;
    private final boolean hasRecordedScopes;
    private final Map<Tensor, LateUse> escapes = new LinkedHashMap<>();
    /** By creator and tensor: the labels of the users that neither retain it nor are waited for by a task that does. */
    private final Map<Integer, Map<Tensor, RoaringBitmap>> unretained = new TreeMap<>();

    Lifetimes(Plan plan, Ancestry ancestry) {
        this.plan = plan;
        this.tasks = plan.graph().tasks();
        this.ancestry = ancestry;
        Capture capture = plan.graph().capture();
        ScopeStats stats = capture == null ? null : capture.scopeStats();
        hasRecordedScopes = stats != null && stats.inGraph();
    }

    @Override
    public void visit(int task, RoaringBitmap ancestors) {
        for (Argument argument : tasks.get(task).arguments()) {
            Tensor tensor = argument.view().tensor();
            int creator = plan.creator(tensor);
            if (creator < 0 || creator == task || argument.view().isEmpty()) {
                continue;
            }
            if (plan.scopeEndedBefore(creator, task)) {
                escapes.putIfAbsent(tensor, new LateUse(tensor, tasks.get(creator), tasks.get(task)));
            } else if (!plan.retains(task, creator)) {
                unretained
                        .computeIfAbsent(creator, first -> new LinkedHashMap<>())
                        .computeIfAbsent(tensor, first -> new RoaringBitmap())
                        .add(ancestry.label(task));
            }
        }
        if (hasRecordedScopes) {
            followCreatorEdges(task);
        }
        if (!unretained.isEmpty()) {
            keepAliveFor(ancestors, task);
        }
    }

    /** A capture shows who allocated a tensor only by such edges. */
    private void followCreatorEdges(int task) {
        for (Edge edge : plan.edgesInto(task)) {
            Tensor tensor = edge.tensor();
            if (edge.source() == Edge.Source.CREATOR
                    && tensor != null
                    && edge.producer() >= 0
                    && plan.scopeEndedBefore(edge.producer(), task)) {
                escapes.putIfAbsent(tensor, new LateUse(tensor, tasks.get(edge.producer()), tasks.get(task)));
            }
        }
    }

    /** What a task retains outlives all that the task waits for. */
    private void keepAliveFor(RoaringBitmap ancestors, int task) {
        for (int producer : plan.producers(task)) {
            if (plan.retains(task, producer) && !plan.scopeEndedBefore(producer, task)) {
                unretained.getOrDefault(producer, Map.of()).values().forEach(users -> users.andNot(ancestors));
            }
        }
    }

    /** For each tensor that is named after its creator's scope has ended, the first such use. */
    List<LateUse> escapes() {
        return List.copyOf(escapes.values());
    }

    /** For each other tensor that nothing keeps for one of its users, the last such use. */
    List<LateUse> unretained() {
        List<LateUse> uses = new ArrayList<>();
        unretained.forEach((creator, byTensor) -> byTensor.forEach((tensor, users) -> {
            if (!escapes.containsKey(tensor)) {
                users.stream()
                        .map(ancestry::task)
                        .max()
                        .ifPresent(user -> uses.add(new LateUse(tensor, tasks.get(creator), tasks.get(user))));
            }
        }));
        return uses;
    }
}
