package dev.dagsh.simulator.diagnose.shrink;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Copier;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Rewrite;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Smaller copies of a built graph. None keeps a tensor that nothing names, or a scope that holds nothing. */
final class GraphCuts {
    private GraphCuts() {}

    static Graph without(GraphScene scene, Set<String> tasks) {
        return changing(Rewrite.without(scene.graph(), scene.settings(), tasks), task -> task);
    }

    static Graph withoutOp(Graph graph, Op cut) {
        return copy(graph, op -> !op.equals(cut), task -> task);
    }

    static Graph changing(Graph graph, UnaryOperator<Task> change) {
        return copy(graph, op -> true, change);
    }

    private static Graph copy(Graph graph, Predicate<Op> keeps, UnaryOperator<Task> change) {
        List<Op> ops = Copier.filter(graph.ops(), keeps);
        GraphBuilder copy = new GraphBuilder();
        toDeclare(graph, ops).forEach(copy::declare);
        return new Copier(copy, task -> change.apply(graph.tasks().get(task))).copy(ops);
    }

    private static Set<Tensor> toDeclare(Graph graph, List<Op> ops) {
        Set<Tensor> named = new LinkedHashSet<>();
        Set<Tensor> allocated = new HashSet<>();
        Function<Task, @Nullable View> predicates = graph.predicates();
        for (Op op : ops) {
            if (op instanceof Op.Submit submit) {
                Task task = graph.tasks().get(submit.task());
                allocated.addAll(task.allocations());
                Stream.ofNullable(predicates.apply(task)).forEach(view -> named.add(view.tensor()));
                task.arguments().stream().map(Argument::view).forEach(view -> named.add(view.tensor()));
            } else if (op instanceof Op.OnTensor onTensor) {
                named.add(onTensor.tensor());
            }
        }
        named.removeAll(allocated);
        return named;
    }
}
