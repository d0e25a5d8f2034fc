package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.RecordedRun;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Seeded runs of a scene with a user's code, made before it is called proved. The search takes each step once and then
 * repeats it from memory, so these would catch code that depends on something which dagsh does not see.
 */
final class SecondOpinion {
    private static final int RUNS = 256;

    private SecondOpinion() {}

    /** A run that faults, if there is one. A run's test for a livelock is weaker than the search's, and does not count. */
    static @Nullable RecordedRun against(Scene scene, Set<FaultKind> allowed) {
        if (scene.outerVariables().isEmpty()) {
            return null;
        }
        Runner runner = new Runner(scene);
        for (long seed = 0; seed < RUNS; seed++) {
            FaultKind kind = runner.trial(seed).faultKind();
            if (kind != null && kind != FaultKind.LIVELOCK && !allowed.contains(kind)) {
                return RecordedRun.of(scene, runner, seed);
            }
        }
        return null;
    }
}
