package dev.dagsh.shell.session;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.workspace.Workspace;
import dev.dagsh.simulator.format.capture.LoadedCapture;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Captures: a folder, or any JSON that no kind before this one accepts. A capture replaces the graph. */
public final class CaptureSource implements SourceKind {
    private static final Pattern JSON_OBJECT = Pattern.compile("\\s*\\{\\s*[\"}]");

    @Override
    public boolean accepts(Source source) {
        return source.isFolder()
                || source.hasExtension("json")
                || (!source.hasExtension("dagsh", "js", "mjs")
                        && JSON_OBJECT.matcher(source.head()).lookingAt());
    }

    @Override
    public void load(Session session, Source source, List<String> args) {
        if (!args.isEmpty()) {
            throw new BadInputException(source.name() + " is a capture, and only JavaScript takes arguments");
        }
        Path file = source.file();
        LoadedCapture capture = file != null && source.isFolder()
                ? LoadedCapture.read(file)
                : LoadedCapture.read(source.reader(), source.name(), file);
        capture.warnings().forEach(session.console()::warning);
        Workspace workspace = session.workspace();
        workspace.replace(new GraphBuilder(capture.graph()));
        workspace.setSettings(capture.applyTo(workspace.settings()));
    }
}
