package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Ranks;
import dev.dagsh.runtime.graph.TaskChoice;
import dev.dagsh.runtime.machine.Rank;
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
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "List the dependencies, and why each exists.",
            "Nothing retires here, as it may in a run. Defects and edits of the map do apply."
        })
@Usage(sources = Sources.ONE, example = "edges scripts/scenes/erase-unconditional.dagsh")
final class EdgesCommand implements Action {
    @Option(
            names = "--task",
            paramLabel = "TASK|KERNEL",
            description = "Only the edges into and out of this task, or the tasks of this kernel.")
    @Nullable
    String task;

    @Option(names = "--redundant", description = "Only those that a longer path orders too, each with that path.")
    boolean redundant;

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
        Set<String> chosen =
                task == null ? null : TaskChoice.of(call.builder(), task).names();
        Predicate<Edge> wanted = edge -> chosen == null || chosen.contains(edge.from()) || chosen.contains(edge.to());
        if (redundant) {
            return RedundantList.of(call.graph(), call.settings(), wanted);
        }
        if (call.graph().tasks().stream().anyMatch(each -> !each.ranks().isEmpty())) {
            return new Edges(rankByRank(call, wanted), call.graph());
        }
        return new Edges(
                call.inference().edges().stream()
                        .filter(wanted)
                        .map(edge -> line(edge, Rank.ONLY))
                        .toList(),
                call.graph());
    }

    /** Where some tasks exist on some ranks only, each rank infers edges of its own. */
    private static List<Line> rankByRank(Call call, Predicate<Edge> wanted) {
        List<Plan> plans = Ranks.plans(Plan.of(call.graph(), call.settings()), call.settings());
        return IntStream.range(0, plans.size())
                .boxed()
                .flatMap(rank -> plans.get(rank).edges().stream()
                        .filter(wanted)
                        .map(edge -> line(edge, Rank.of(rank, plans.size(), 0))))
                .toList();
    }

    private static Line line(Edge edge, Rank rank) {
        Tensor tensor = edge.tensor();
        return new Line(
                rank.mark(edge.from()), rank.mark(edge.to()), edge.source(), tensor == null ? null : tensor.name());
    }
}
