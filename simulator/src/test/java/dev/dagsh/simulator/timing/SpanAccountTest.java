package dev.dagsh.simulator.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.simulator.format.capture.LoadedCapture;
import dev.dagsh.simulator.scene.GeneratedScene;
import dev.dagsh.simulator.scene.GraphScene;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpanAccountTest {
    private static final Path SAMPLES = Path.of(System.getProperty("dagsh.samples"));

    private static GraphScene sample(String name) {
        assumeTrue(Files.isDirectory(SAMPLES.resolve(name)));
        LoadedCapture capture = LoadedCapture.read(SAMPLES.resolve(name));
        assertThat(capture.warnings()).isEmpty();
        return new GraphScene(capture.graph(), capture.settings());
    }

    private static void assertAddsUp(SpanAccount account, double spanUs) {
        assertThat(account.spanNanos()).isEqualTo(Math.round(spanUs * 1000));
        assertThat(List.of(
                        account.runningNanos(), account.coreWaitNanos(), account.runtimeNanos(), account.submitNanos()))
                .allMatch(part -> part >= 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "tmr", "host"})
    void thePartsAddUpAndKernelsRunNoLongerThanTheCriticalPath(String runtime) {
        int waited = 0;
        for (long seed = 0; seed < 80; seed++) {
            Prediction prediction = Prediction.of(GeneratedScene.of(seed, runtime));
            if (prediction.times() != null) {
                SpanAccount account = SpanAccount.of(prediction.times());
                assertAddsUp(account, prediction.spanUs());
                if (!prediction.model().context().anyTask(task -> task.waitsFor() != null)) {
                    assertThat((double) account.runningNanos())
                            .as("seed %d", seed)
                            .isLessThanOrEqualTo(
                                    CriticalPath.of(prediction.model().context())
                                                    .nanos()
                                            + 100);
                }
                waited += account.coreWaitNanos() > 0 ? 1 : 0;
            }
        }
        assertThat(waited).isGreaterThan(3);
    }

    @ParameterizedTest
    @CsvSource({
        "captures/hardware/decode-layers, 956.98",
        "timed/csa-early-dispatch, 441.00",
        "timed/paged-attention, 34.12",
        "timed/sparse-attn-hca, 282.94"
    })
    void aRealRunIsPredictedWithinFivePercentAndBothAccountsAddUp(String name, double measuredUs) {
        GraphScene scene = sample(name);
        Prediction prediction = Prediction.of(scene);

        assertThat(prediction.spanUs()).isCloseTo(measuredUs, withinPercentage(5));
        assertAddsUp(SpanAccount.of(prediction.times()), prediction.spanUs());
        assertAddsUp(SpanAccount.measured(scene), measuredUs);
    }

    @Test
    void theOtherSamplesGiveTheirRightAnswers() {
        GraphScene streams = sample("timed/made-up/scheduler-records");
        GraphScene skip = sample("timed/made-up/predicated-skip");

        assertThat(sample("timed/csa-early-dispatch").graph().timing().costs().nanos(Cost.LAUNCH))
                .isCloseTo(940, withinPercentage(5));
        assertThat(streams.graph().timing())
                .isEqualTo(sample("timed/made-up/scheduler-records-old-layout")
                        .graph()
                        .timing());
        assertThat(streams.graph().timing().costs().nanos(Cost.DISPATCH)).isEqualTo(3_000);
        assertThat(sample("timed/made-up/hbg-recorded-graph").graph().timing().spanNanos())
                .isEqualTo(214_000);
        assertThat(CriticalPath.of(skip.newModel().context()).nanos()).isEqualTo(200_000);
        assertThat(sample("timed/made-up/tmr-without-runtime-key").settings().runtime())
                .isEqualTo(RuntimeKind.TMR);
    }
}
