package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.FileKind;
import dev.dagsh.simulator.format.export.DepsWriter;
import dev.dagsh.simulator.format.export.Losses;
import dev.dagsh.simulator.format.export.ScriptWriter;
import dev.dagsh.simulator.format.files.WholeFile;
import dev.dagsh.simulator.timing.timeline.PerfettoWriter;
import dev.dagsh.simulator.timing.timeline.SvgWriter;
import dev.dagsh.simulator.timing.timeline.Timeline;
import java.util.Locale;

/** The formats of {@code save}: which extensions choose each, and which writer it has. */
enum SaveFormat {
    DAGSH,
    DEPS,
    DOT,
    PERFETTO,
    SVG,
    HTML;

    static SaveFormat ofFile(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return switch (lower.substring(lower.lastIndexOf('.') + 1)) {
            case "dagsh" -> DAGSH;
            case "json" -> lower.endsWith(".trace.json") || lower.endsWith(".perfetto.json") ? PERFETTO : DEPS;
            case "dot", "gv" -> DOT;
            case "perfetto" -> PERFETTO;
            case "svg" -> SVG;
            case "html", "htm" -> HTML;
            default ->
                throw new BadInputException("the name " + name + " does not tell the format; add --format with one of "
                        + String.join(", ", Spelling.all(values())));
        };
    }

    FileKind kind() {
        return this == DAGSH ? FileKind.COMMAND_SCRIPT : this == DEPS ? FileKind.CAPTURE : FileKind.OTHER;
    }

    /** Refuses, before anything is written, if the workspace lacks what this format shows. */
    WholeFile.Content content(Call call, Pictures pictures) {
        pictures.requireFit(this);
        return switch (this) {
            case DAGSH -> script(call, requireGraph(call));
            case DEPS -> {
                Plan plan = Plan.of(requireGraph(call), call.settings());
                Losses.ofDeps(plan.graph(), call.settings()).ifPresent(call::warn);
                yield out -> DepsWriter.write(out, plan, call.settings().runtime());
            }
            case DOT -> pictures.dot(call);
            case HTML -> pictures.report(call)::write;
            case PERFETTO -> {
                Timeline timeline = pictures.timeline(call);
                yield out -> PerfettoWriter.write(out, timeline);
            }
            case SVG -> {
                Timeline timeline = pictures.timeline(call);
                yield out -> SvgWriter.write(out, timeline);
            }
        };
    }

    static Graph requireGraph(Call call) {
        Graph graph = call.graph();
        // With its FILE forgotten, "dagsh save deps.json" must not put an empty graph in the capture's place.
        if (graph.ops().isEmpty() && graph.tensors().isEmpty()) {
            throw new BadInputException("the graph is empty, so there is nothing to save; use save SOURCE FILE");
        }
        return graph;
    }

    private static WholeFile.Content script(Call call, Graph graph) {
        Losses.ofScript(graph).ifPresent(call::warn);
        return out -> ScriptWriter.write(out, graph, call.settings());
    }
}
