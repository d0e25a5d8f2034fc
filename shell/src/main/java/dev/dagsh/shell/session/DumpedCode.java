package dev.dagsh.shell.session;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.SceneScript;
import org.jspecify.annotations.Nullable;

/** Brings back the code that a dump holds. */
public interface DumpedCode {
    /**
     * The script's protocol, or else the graph with its kernels. No code runs until the scene does.
     *
     * @param dump the file's name, for messages
     */
    Scene restore(Session session, String dump, SceneScript script, @Nullable Graph graph, Settings settings);
}
