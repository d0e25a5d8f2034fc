package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.simulator.hazard.Detour;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What {@code edges --redundant} answers. */
record RedundantList(List<Line> edges, @TextOnly Graph graph) implements Result {
    private static final int MOST_SHOWN_ON_PATH = 4;

    /** The path runs from {@code from} to {@code to}. */
    record Line(
            String from,
            String to,
            Edge.Source source,
            @Nullable String tensor,
            List<String> path,
            boolean removable) {}

    static RedundantList of(Graph graph, Settings settings, Predicate<Edge> wanted) {
        return new RedundantList(
                Detour.all(Plan.of(graph, settings), settings.runtime()).stream()
                        .filter(detour -> wanted.test(detour.edge()))
                        .map(detour -> line(graph, detour))
                        .toList(),
                graph);
    }

    private static Line line(Graph graph, Detour detour) {
        Edge edge = detour.edge();
        Tensor tensor = edge.tensor();
        List<String> path = detour.path().stream()
                .map(task -> graph.tasks().get(task).name())
                .toList();
        return new Line(
                edge.from(), edge.to(), edge.source(), tensor == null ? null : tensor.name(), path, detour.removable());
    }

    @Override
    public void text(Text out) {
        if (edges.isEmpty()) {
            out.line("no redundant edges");
            return;
        }
        Table table = new Table("from", "to", "by way of", "removable");
        for (Line edge : edges) {
            String kept = edge.tensor == null ? "its memory" : edge.tensor;
            table.row(
                    graph.label(edge.from),
                    graph.label(edge.to),
                    between(edge.path),
                    edge.removable ? "yes" : "no: it keeps " + kept + " alive");
        }
        out.table(table);
    }

    private static String between(List<String> path) {
        List<String> inner = path.subList(1, path.size() - 1);
        return inner.size() <= MOST_SHOWN_ON_PATH
                ? String.join(", ", inner)
                : inner.get(0) + ", " + Text.number(inner.size() - 2L) + " more, " + inner.get(inner.size() - 1);
    }
}
