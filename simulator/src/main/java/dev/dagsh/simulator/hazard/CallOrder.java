package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Copier;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Brings the order that {@code get} and {@code put} give between tasks into a plan's edges. */
public final class CallOrder {
    private CallOrder() {}

    /** The same plan if it has no such call. Otherwise each is a dummy, after what it waits for and before the rest. */
    public static Plan of(Plan plan, Settings settings) {
        Graph graph = plan.graph();
        if (graph.ops().stream().noneMatch(Op.Access.class::isInstance)) {
            return plan;
        }
        OpOrder order = new OpOrder(plan);
        GraphBuilder ordered = new GraphBuilder();
        graph.declaredTensors().forEach(ordered::declare);
        String[] names = new String[order.size()];
        List<String> lastCall = new ArrayList<>(1);
        Copier copier = new Copier(
                ordered,
                task -> graph.tasks().get(task).toBuilder().after(lastCall).build());
        for (int at = 0; at < names.length; at++) {
            if (order.op(at) instanceof Op.Access call) {
                names[at] = call.verb() + " " + call.tensor() + " #" + at;
                while (graph.indexOf(names[at]) >= 0) {
                    names[at] += "'";
                }
                ordered.submit(Task.builder(names[at])
                        .on(Shape.DUMMY)
                        .after(IntStream.of(order.before(at))
                                .mapToObj(op -> names[op])
                                .toList())
                        .build());
                lastCall.clear();
                lastCall.add(names[at]);
            } else {
                order.op(at).accept(copier);
                names[at] = order.taskOf(at) < 0
                        ? ""
                        : graph.tasks().get(order.taskOf(at)).name();
            }
        }
        return Plan.of(ordered.build(), settings);
    }
}
