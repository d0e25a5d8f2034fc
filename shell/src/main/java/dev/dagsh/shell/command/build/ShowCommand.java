package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.Workspace;
import dev.dagsh.simulator.scene.ProtocolScene;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Show the settings that were changed, the tensors and the tasks; or one task, kernel or tensor.",
            "A name that is also an existing path is taken as the SOURCE."
        })
@Usage(
        sources = Sources.ONE,
        takesAnyName = true,
        example = {"load scripts/scenes/erase-unconditional.dagsh", "show", "show C"})
final class ShowCommand implements Action {
    @Parameters(arity = "0..1", paramLabel = "TASK|KERNEL|TENSOR", description = "What to show. Default: all.")
    @Nullable
    String name;

    @Override
    public Result run(Call call) {
        if (name != null && call.sources().isEmpty() && call.workspace().isPristine()) {
            call.open(name); // With nothing to name, it was meant as a SOURCE, and this refuses it as one.
        }
        if (name == null && !call.workspace().holdsGraph() && call.scene() instanceof ProtocolScene scene) {
            return ProtocolListing.of(scene);
        }
        Graph graph = call.graph();
        List<List<String>> producers = IntStream.range(0, graph.tasks().size())
                .mapToObj(task -> call.inference().edgesInto(task).stream()
                        .map(Edge::from)
                        .distinct()
                        .toList())
                .toList();
        GraphListing all =
                new GraphListing(summary(call.workspace(), call.settings()), graph, call.settings(), producers);
        return name == null ? all : PartListing.of(all, name);
    }

    /** The workspace in a few words: {@code 3 tasks and 1 tensor on host}. */
    static String summary(Workspace workspace, Settings settings) {
        if (!workspace.holdsGraph()) {
            return "a protocol";
        }
        GraphBuilder graph = workspace.builder();
        return Text.count(graph.tasks().size(), "task") + " and "
                + Text.count(graph.tensors().size(), "tensor") + " on " + settings.text(Setting.RUNTIME);
    }
}
