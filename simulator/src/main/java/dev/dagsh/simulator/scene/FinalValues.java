package dev.dagsh.simulator.scene;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.replay.Playback;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.strategy.RoundRobin;
import dev.dagsh.simulator.run.strategy.Strategy;
import dev.dagsh.simulator.scene.device.GraphModel;
import dev.dagsh.simulator.scene.device.TensorValues;
import java.util.Set;

/**
 * What a run leaves in its tensors. A checker stops a run at the step where a task starts too soon, which is before
 * that can show in any number. A real runtime has no checker and goes on, and so does such a run here.
 */
public final class FinalValues {
    private static final Set<FaultKind> UNNOTICED =
            Set.of(FaultKind.LOST_DEPENDENCY, FaultKind.PREMATURE_START, FaultKind.DATA_RACE);

    private FinalValues() {}

    /** Whether the run ended in a fault that the runtime itself would have gone on from. */
    public static boolean goesOn(RunResult result) {
        FaultReport fault = result.fault();
        return fault != null && UNNOTICED.contains(fault.kind());
    }

    /** Takes the run's steps again. If it {@link #goesOn}, its actors then take turns until it ends. */
    public static TensorValues of(GraphScene scene, RecordedRun run) {
        if (!goesOn(run.result())) {
            GraphModel model = scene.newModel();
            run.play(model, step -> {});
            return model.values();
        }
        GraphModel model = GraphModel.unchecked(scene.plan(), scene.settings());
        try (Playback playback = new Playback(model, scene.settings(), run.schedule(), step -> {})) {
            playback.follow(run.schedule());
            long limit = playback.steps() + playback.stepLimit();
            Strategy turns = new RoundRobin();
            while (playback.outcome() == null && playback.steps() < limit) {
                playback.step(turns);
            }
        }
        return model.values();
    }
}
