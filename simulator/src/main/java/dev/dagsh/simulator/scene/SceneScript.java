package dev.dagsh.simulator.scene;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.run.Scene;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The user's code behind a scene that a graph alone cannot rebuild, and which of the script's calls handed it over.
 *
 * @param protocol the call that gave the protocol; null for a graph
 * @param kernels by a task's name, the call that gave its kernel
 */
public record SceneScript(ScriptRun run, @Nullable Integer protocol, Map<String, Integer> kernels) {
    /** A {@link Scene} that is no graph, or a task's kernel, that came from a script. */
    public interface Origin {
        /** Equal for all that one run of one script made. */
        Script script();

        /** Which of the script's calls made it. */
        int call();
    }

    /** A script that has run, and perhaps still does. */
    @FunctionalInterface
    public interface Script {
        ScriptRun soFar();
    }

    /** Null for a graph whose tasks have no code. */
    public static @Nullable SceneScript of(Scene scene) {
        if (scene instanceof Origin origin) {
            return new SceneScript(origin.script().soFar(), origin.call(), Map.of());
        }
        Script script = null;
        Map<String, Integer> kernels = new LinkedHashMap<>();
        for (Task task : scene instanceof GraphScene graph ? graph.graph().tasks() : List.<Task>of()) {
            if (task.kernel() instanceof Origin origin) {
                if (script != null && !script.equals(origin.script())) {
                    throw new BadInputException("a dump holds one script, but the kernel of " + task.name()
                            + " comes from another; join them with import, and not with load");
                }
                script = origin.script();
                kernels.put(task.name(), origin.call());
            }
        }
        return script == null ? null : new SceneScript(script.soFar(), null, kernels);
    }
}
