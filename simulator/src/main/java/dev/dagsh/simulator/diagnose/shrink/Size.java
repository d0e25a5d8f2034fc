package dev.dagsh.simulator.diagnose.shrink;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.Variations.Take;
import dev.dagsh.simulator.scene.GraphScene;

/**
 * How much there is to a run. A scene that is no graph has no tasks, blocks or cores.
 *
 * @param tasks those of the graph, however many ranks run them; and so for blocks
 * @param cores of one rank; on the host, workers
 * @param switches how often a step is by another actor than the step before it
 */
public record Size(int tasks, long blocks, int cores, int steps, int switches, int ranks) {
    private static final int CORES_PER_CLUSTER = 3;

    static Size of(Scene scene, Take take) {
        if (!(scene instanceof GraphScene graphScene)) {
            return new Size(
                    0,
                    0,
                    0,
                    take.moves().size(),
                    take.switches(),
                    scene.settings().ranks());
        }
        Settings settings = scene.settings();
        return new Size(
                graphScene.graph().tasks().size(),
                graphScene.graph().tasks().stream().mapToLong(Task::blocks).sum(),
                settings.runtime() == RuntimeKind.HOST ? settings.workers() : CORES_PER_CLUSTER * settings.clusters(),
                take.moves().size(),
                take.switches(),
                scene.settings().ranks());
    }
}
