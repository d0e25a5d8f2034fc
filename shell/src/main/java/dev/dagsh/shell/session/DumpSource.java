package dev.dagsh.shell.session;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.shell.workspace.Workspace;
import dev.dagsh.simulator.diagnose.dump.Dump;
import dev.dagsh.simulator.diagnose.dump.DumpReader;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.SceneScript;
import java.util.List;
import java.util.Objects;

/** Dumps, whatever their file's name. A dump replaces the scene and the settings, and its run becomes the last. */
public final class DumpSource implements SourceKind {
    private final DumpedCode code;

    public DumpSource(DumpedCode code) {
        this.code = code;
    }

    @Override
    public boolean accepts(Source source) {
        return !source.hasExtension("js", "mjs") && DumpReader.recognises(source.head());
    }

    @Override
    public void load(Session session, Source source, List<String> args) {
        if (!args.isEmpty()) {
            throw new BadInputException(source.name() + " is a dump, and only JavaScript takes arguments");
        }
        Dump dump = DumpReader.read(source.reader(), source.name());
        Scene scene = sceneOf(session, dump, source);
        Workspace workspace = session.workspace();
        if (scene instanceof GraphScene graphScene) {
            workspace.replace(new GraphBuilder(graphScene.graph()));
        } else {
            workspace.replace(scene);
        }
        workspace.setSettings(dump.settings());
        workspace.setLastRun(LastRun.of(dump, scene, source.operand()));
    }

    private Scene sceneOf(Session session, Dump dump, Source source) {
        SceneScript script = dump.script();
        return script == null
                ? new GraphScene(Objects.requireNonNull(dump.graph()), dump.settings())
                : code.restore(session, source.name(), script, dump.graph(), dump.settings());
    }
}
