package dev.dagsh.shell.session;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.shell.workspace.Workspace;
import dev.dagsh.simulator.format.export.Losses;
import dev.dagsh.simulator.format.export.ScriptWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words the {@code again:} line: a command that runs the same scene with the same settings. */
final class Again {
    private static final int MOST_OPS_INLINE = 40;
    private static final int LONGEST_INLINE = 600;

    private final Workspace workspace;
    private final Settings settings;
    private final String command;
    private final List<String> options;

    Again(Workspace workspace, Settings settings, String command, List<String> options) {
        this.workspace = workspace;
        this.settings = settings;
        this.command = command;
        this.options = options;
    }

    /** A command for the workspace as it stands. */
    String inWorkspace() {
        return line(List.of(command), workspace.settings());
    }

    /** A line for the user's own shell: it names the file that holds the scene, or else spells a small graph out. */
    String standingAlone() {
        Workspace.Origin origin = workspace.origin();
        boolean piped = origin != null && origin.operand().matches("-|/(dev|proc)/(stdin|.*fd/.*)");
        String script = origin == null || piped ? inlineScript() : null;
        if (script != null) {
            return Statement.quote(List.of("dagsh", "-c", script + "; " + line(List.of(command), settings)));
        }
        if (origin == null) {
            return inWorkspace();
        }
        List<String> start = new ArrayList<>(List.of("dagsh", command, origin.operand()));
        start.addAll(origin.defines().asOptions());
        return line(start, origin.settings());
    }

    private String line(List<String> start, Settings base) {
        List<String> words = new ArrayList<>(start);
        words.addAll(settings.asOptions(base));
        words.addAll(options);
        return Statement.quote(words);
    }

    /** Null unless a short command script can rebuild the scene exactly. */
    private @Nullable String inlineScript() {
        if (!workspace.holdsGraph()) {
            return null;
        }
        GraphBuilder graph = workspace.builder();
        if (graph.capture() != null
                || graph.ops().size() + graph.tensors().size() > MOST_OPS_INLINE
                || Losses.ofScript(graph.build()).isPresent()) {
            return null;
        }
        String joined = ScriptWriter.text(graph.build(), settings)
                .lines()
                .map(String::strip)
                .collect(Collectors.joining("; "));
        return joined.length() <= LONGEST_INLINE ? joined : null;
    }
}
