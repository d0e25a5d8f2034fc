package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.device.GraphModel;
import dev.dagsh.simulator.scene.device.Stopwatch;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A timed run of a graph.
 *
 * @param model as that run left it
 * @param times null unless the run ended well, and was of one rank
 */
public record Prediction(
        GraphModel model, RunResult result, @Nullable RunTimes times) {
    private static final double TRUSTED_ERROR = 0.05;

    public static Prediction of(GraphScene scene) {
        Runner runner = new Runner(scene);
        GraphModel model = (GraphModel) runner.model();
        if (scene.settings().ranks() > 1) {
            return new Prediction(model, runner.timed(), null);
        }
        try (TimesRecorder recorder = new TimesRecorder(model)) {
            RunResult result = runner.timed(recorder.clock());
            Double spanUs = spanUs(result);
            return new Prediction(
                    model,
                    result,
                    spanUs == null ? null : new RunTimes(scene.plan(), recorder.times(), Math.round(spanUs * 1000)));
        }
    }

    /** Null unless the run ended well. */
    public @Nullable Double spanUs() {
        return spanUs(result);
    }

    private static @Nullable Double spanUs(RunResult result) {
        return result.status() == Status.OK ? result.makespanUs() : null;
    }

    /** The scene that a capture's timing is of: the graph before any edit, on the chip as it was. Else null. */
    public static @Nullable GraphScene measuredScene(GraphScene scene) {
        Capture.Loaded loaded = scene.graph().loaded();
        if (loaded == null || loaded.graph().timing() == null) {
            return null;
        }
        Settings settings = loaded.settings();
        return new GraphScene(
                loaded.graph(),
                settings.isSet(Setting.RUNTIME) || scene.settings().runtime() == RuntimeKind.HOST
                        ? settings
                        : settings.with(Setting.RUNTIME, scene.settings().text(Setting.RUNTIME)));
    }

    /** What to say of every figure, if the measured run itself is predicted badly. Edits and settings play no part. */
    public static @Nullable String doubtAbout(GraphScene scene) {
        GraphScene measured = measuredScene(scene);
        if (measured == null) {
            return null;
        }
        double measuredUs = Objects.requireNonNull(measured.graph().timing()).spanNanos() / 1000.0;
        double predictedUs = new Stopwatch(measured.plan(), measured.settings())
                .predictedUs()
                .orElse(measuredUs);
        double error = measuredUs == 0 ? 0 : predictedUs / measuredUs - 1;
        return Math.abs(error) <= TRUSTED_ERROR
                ? null
                : String.format(
                        Locale.ROOT,
                        "the prediction for the capture as it ran is %.1f%% %s (%,.2f us, measured %,.2f us), which is more"
                                + " than 5%%, so do not rely on the figures that are built on it",
                        100 * Math.abs(error),
                        error < 0 ? "short" : "long",
                        predictedUs,
                        measuredUs);
    }
}
