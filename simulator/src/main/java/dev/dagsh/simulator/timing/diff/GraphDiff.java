package dev.dagsh.simulator.timing.diff;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.simulator.hazard.GraphCheck;
import dev.dagsh.simulator.hazard.HazardPairs;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one graph differs from another.
 *
 * @param changed the matched tasks, as they are after, whose options or views differ
 * @param hazards null unless both graphs have their views
 */
public record GraphDiff(
        Sides<List<Task>> tasks,
        List<Task> changed,
        Sides<List<Pair>> edges,
        @Nullable Sides<HazardPairs.Surplus> hazards) {
    /** What only the later graph has, and what only the earlier one has. */
    public record Sides<T>(T added, T removed) {}

    public static GraphDiff of(GraphScene earlier, GraphScene later, int mostExamples) {
        Matching matching = Matching.of(
                GraphCheck.plan(earlier.graph(), earlier.settings()), GraphCheck.plan(later.graph(), later.settings()));
        Matching.Side before = matching.before;
        Matching.Side after = matching.after;
        Sides<HazardPairs.Surplus> hazards = null;
        if (Traits.hasViews(earlier.graph()) && Traits.hasViews(later.graph())) {
            HazardPairs were = new HazardPairs(before.plan);
            HazardPairs are = new HazardPairs(after.plan);
            hazards = new Sides<>(
                    are.notIn(were, task -> after.twins[task], mostExamples),
                    were.notIn(are, task -> before.twins[task], mostExamples));
        }
        return new GraphDiff(
                new Sides<>(
                        after.unmatched().stream().map(after::task).toList(),
                        before.unmatched().stream().map(before::task).toList()),
                matching.changed(),
                new Sides<>(after.edgesNotIn(before), before.edgesNotIn(after)),
                hazards);
    }

    /** Times take no part: they differ between any two runs. */
    public boolean isEmpty() {
        return Stream.of(tasks.added, tasks.removed, changed, edges.added, edges.removed)
                        .allMatch(List::isEmpty)
                && (hazards == null || hazards.added.pairs() + hazards.removed.pairs() == 0);
    }
}
