package dev.dagsh.shell.command;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.export.DepsWriter;
import dev.dagsh.simulator.export.DotWriter;
import dev.dagsh.simulator.export.ScriptWriter;
import dev.dagsh.simulator.files.WholeFile;
import java.util.Locale;

/** The formats of {@code save}: which extensions choose each, and which writer it has. */
enum SaveFormat {
    DAGSH,
    DEPS,
    DOT;

    static SaveFormat ofFile(String name) {
        return switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "dagsh" -> DAGSH;
            case "json" -> DEPS;
            case "dot", "gv" -> DOT;
            default ->
                throw new BadInputException("the name " + name + " does not tell the format; add --format with one of "
                        + String.join(", ", Spelling.all(values())));
        };
    }

    /** Refuses, before anything is written, if the workspace lacks what this format shows. */
    WholeFile.Content content(Call call) {
        Graph graph = call.graph();
        // With its FILE forgotten, "dagsh save deps.json" must not put an empty graph in the capture's place.
        if (graph.ops().isEmpty() && graph.tensors().isEmpty()) {
            throw new BadInputException("the graph is empty, so there is nothing to save; use save SOURCE FILE");
        }
        if (this == DAGSH && graph.tasks().stream().anyMatch(task -> task.kernel() != null)) {
            call.warn("a command script cannot hold JavaScript kernels, so the tasks are saved without them");
        }
        return switch (this) {
            case DAGSH -> out -> ScriptWriter.write(out, graph, call.settings());
            case DEPS ->
                out -> DepsWriter.write(
                        out, Plan.of(graph, call.settings()), call.settings().runtime());
            case DOT -> out -> DotWriter.write(out, Plan.of(graph, call.settings()));
        };
    }
}
