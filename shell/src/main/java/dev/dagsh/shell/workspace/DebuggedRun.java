package dev.dagsh.shell.workspace;

import dev.dagsh.simulator.diagnose.debug.Debugger;
import dev.dagsh.simulator.run.Scene;

/**
 * The debugger, for as long as its run is the last run.
 *
 * @param workspace what the workspace held when the debugger was last used, which need not be the run's own scene
 */
public record DebuggedRun(Debugger debugger, Scene workspace) {
    public boolean isStillOn(Scene scene) {
        return workspace.hash().equals(scene.hash()) && workspace.settings().equals(scene.settings());
    }
}
