package dev.dagsh.shell.session;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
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
        Settings own = withoutThoseOfCapture(workspace);
        workspace.replace(new GraphBuilder(capture.graph()));
        workspace.setSettings(capture.applyTo(own));
    }

    /** What an earlier capture's files said does not hold for the next. What the user has set since does. */
    private static Settings withoutThoseOfCapture(Workspace workspace) {
        Settings settings = workspace.settings();
        Capture earlier = workspace.holdsGraph() ? workspace.builder().capture() : null;
        Capture.Loaded loaded = earlier == null ? null : earlier.loaded();
        for (Setting setting : Setting.values()) {
            if (loaded != null
                    && loaded.settings().isSet(setting)
                    && loaded.settings().text(setting).equals(settings.text(setting))) {
                settings = settings.with(setting, setting.initial());
            }
        }
        // A folder of ranks has no one loaded form.
        boolean hadRanks = earlier != null
                && loaded == null
                && workspace.builder().tasks().stream()
                        .anyMatch(task -> !task.name().equals(task.nameOnAnyRank()));
        return hadRanks ? settings.with(Setting.RANKS, Setting.RANKS.initial()) : settings;
    }
}
