package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.routine.program.Durations;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Tasks of one kernel that run one after another, because each looks up what the one before wrote to a tensor.
 *
 * @param tag of the last task's view
 * @param whole whether that view is all of the tensor
 * @param nanos what they take together, each as its longest block
 */
public record Chain(String kernel, Tensor tensor, Tag tag, boolean whole, int tasks, long nanos) {
    private record Link(int task, Tensor tensor) {}

    private record Key(String kernel, Tensor tensor) {}

    /** The longest chain for each kernel and tensor, the longest of them first. */
    public static List<Chain> of(RunContext run) {
        Durations durations = new Durations(run);
        Map<Link, Chain> endingAt = new HashMap<>();
        Map<Key, Chain> longest = new LinkedHashMap<>();
        for (Edge edge : run.plan().edges()) {
            Tensor tensor = edge.tensor();
            if (tensor == null || edge.source() != Edge.Source.TENSORMAP || edge.producer() < 0) {
                continue;
            }
            Task task = run.task(edge.consumer());
            Argument use = task.arguments().stream()
                    .filter(each -> each.tag().reads() && each.view().tensor().equals(tensor))
                    .findFirst()
                    .orElse(null);
            String kernel = task.family();
            if (use != null && kernel.equals(run.task(edge.producer()).family())) {
                Chain before = endingAt.get(new Link(edge.producer(), tensor));
                Chain chain = new Chain(
                        kernel,
                        tensor,
                        use.tag(),
                        use.view().elements() >= tensor.elements(),
                        1 + (before == null ? 1 : before.tasks),
                        durations.longestNanos(edge.consumer())
                                + (before == null ? durations.longestNanos(edge.producer()) : before.nanos));
                endingAt.merge(new Link(edge.consumer(), tensor), chain, Chain::longer);
                longest.merge(new Key(kernel, tensor), chain, Chain::longer);
            }
        }
        return longest.values().stream()
                .sorted(Comparator.comparingLong(Chain::nanos).reversed())
                .toList();
    }

    private Chain longer(Chain other) {
        return other.nanos > nanos ? other : this;
    }
}
