package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.timing.Timing;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What holds for a captured graph as a whole. Each allocation in it is a tensor; several may have had one address.
 *
 * @param hasViews whether the file gives every task's arguments
 * @param mergedEdges whether it keeps one edge for each pair of tasks, as a file saved from a built graph does
 * @param addresses the unsigned address of each tensor, by name
 * @param timing what the run measured, if a timing file lay beside the graph
 */
public record Capture(
        boolean hasViews,
        boolean mergedEdges,
        Map<String, Long> addresses,
        @Nullable Timing timing) {
    public Capture {
        addresses = Map.copyOf(addresses);
    }

    public long address(Tensor tensor) {
        return Objects.requireNonNull(addresses.get(tensor.name()));
    }
}
