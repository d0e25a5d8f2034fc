package dev.dagsh.simulator.dump;

import dev.dagsh.simulator.engine.GraphScene;
import dev.dagsh.simulator.engine.Scene;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The user's code behind a scene that a graph alone cannot rebuild. Running it again makes the scene again.
 *
 * @param main the key in {@code files} of the script to run
 * @param files the text of that script and of all that it read, by name
 */
public record SceneScript(String main, Map<String, String> files, List<String> args) {

    /** A {@link Scene} that is no graph, or a task's kernel, that came from a script. */
    public interface Origin {
        SceneScript script();
    }

    /** Null for a graph whose tasks have no code. */
    static @Nullable SceneScript of(Scene scene) {
        if (scene instanceof GraphScene graphScene) {
            for (var task : graphScene.graph().tasks()) {
                if (task.kernel() instanceof Origin origin) {
                    return origin.script();
                }
            }
        }
        return scene instanceof Origin origin ? origin.script() : null;
    }
}
