package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        description = {
            "List the dependencies, and why each exists.",
            "Nothing retires here, as it may in a run. Defects and edits of the map do apply."
        })
@Usage(sources = Sources.ONE, example = "edges scripts/scenes/erase-unconditional.dagsh")
final class EdgesCommand implements Action {
    record Line(
            String from,
            String to,
            Edge.Source source,
            @Nullable String tensor) {}

    record Edges(List<Line> edges, @TextOnly Graph graph) implements Result {
        @Override
        public void text(Text out) {
            if (edges.isEmpty()) {
                out.line("no edges");
                return;
            }
            Table table = new Table("from", "to", "source", "tensor");
            for (Line edge : edges) {
                table.row(
                        graph.label(edge.from),
                        graph.label(edge.to),
                        edge.source,
                        edge.tensor == null ? "" : edge.tensor);
            }
            out.table(table);
        }
    }

    @Override
    public Result run(Call call) {
        call.warnOfIdleDefects();
        return new Edges(
                call.inference().edges().stream().map(EdgesCommand::line).toList(), call.graph());
    }

    private static Line line(Edge edge) {
        Tensor tensor = edge.tensor();
        return new Line(edge.from(), edge.to(), edge.source(), tensor == null ? null : tensor.name());
    }
}
