package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.settings.Settings;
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
 * @param marksManualDep whether its tensors say if they are {@code manual-dep}, as those of such a file may
 * @param addresses the unsigned address of each tensor, by name
 * @param timing what the run measured, if a timing file lay beside the graph
 * @param scopeStats what the run recorded of its scopes, if such a file lay beside the graph; a dump does not keep it
 * @param loaded the capture before any edit; null in that graph itself, and in one from an older dump
 */
public record Capture(
        boolean hasViews,
        boolean mergedEdges,
        boolean marksManualDep,
        Map<String, Long> addresses,
        @Nullable Timing timing,
        @Nullable ScopeStats scopeStats,
        @Nullable Loaded loaded) {
    /**
     * A capture as its files gave it. What was measured holds for this graph, under these settings.
     *
     * @param settings the initial ones, and set over them what the files say
     * @param guess why the runtime is taken for that of the settings, if the files do not name it
     */
    public record Loaded(
            Graph graph, Settings settings, @Nullable String guess) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Loaded that
                    && graph.tasks().equals(that.graph.tasks())
                    && settings.equals(that.settings)
                    && Objects.equals(guess, that.guess);
        }

        @Override
        public int hashCode() {
            return settings.hashCode();
        }
    }

    public Capture {
        addresses = Map.copyOf(addresses);
    }

    public Capture(
            boolean hasViews,
            boolean mergedEdges,
            boolean marksManualDep,
            Map<String, Long> addresses,
            @Nullable Timing timing) {
        this(hasViews, mergedEdges, marksManualDep, addresses, timing, null, null);
    }

    public Capture with(Timing changed) {
        return new Capture(hasViews, mergedEdges, marksManualDep, addresses, changed, scopeStats, loaded);
    }

    public Capture with(Loaded original) {
        return new Capture(hasViews, mergedEdges, marksManualDep, addresses, timing, scopeStats, original);
    }

    public Capture with(ScopeStats recorded) {
        return new Capture(hasViews, mergedEdges, marksManualDep, addresses, timing, recorded, loaded);
    }

    public long address(Tensor tensor) {
        return Objects.requireNonNull(addresses.get(tensor.name()));
    }
}
