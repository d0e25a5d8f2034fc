package dev.dagsh.simulator.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.Status;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The correct runtimes never fault. {@code -Ddagsh.graphs=16667} makes this a million runs. */
class NoFalseAlarmsTest {
    private static final int GRAPHS = Integer.getInteger("dagsh.graphs", 300);
    private static final int SEEDS = 20;
    private static final Pattern ADVICE = Pattern.compile("It would fit with --(\\w+) (\\w+)\\.");

    @ParameterizedTest
    @ValueSource(strings = {"host", "hbg", "tmr"})
    void generatedGraphsRunWithoutAFault(String runtime) {
        for (int graph = 0; graph < GRAPHS; graph++) {
            Runner runner = new Runner(madeToFit(GeneratedScene.of(graph, runtime)));
            for (int seed = 0; seed < SEEDS; seed++) {
                if (runner.trial(seed).status() != Status.OK) {
                    fail("graph %d: %s", graph, runner.seeded(seed));
                }
            }
            assertThat(runner.timed().status()).as("graph %d, timed", graph).isEqualTo(Status.OK);
        }
    }

    /** Follows each capacity fault's advice, which must be right the first time for its setting. */
    private static Scene madeToFit(Scene scene) {
        Scene fitted = scene;
        for (int settingsLeft = 2; settingsLeft > 0; settingsLeft--) {
            Fault fault = new Runner(fitted).trial(SEEDS).fault();
            if (fault == null || fault.kind() != FaultKind.CAPACITY) {
                break;
            }
            Matcher advice = ADVICE.matcher(fault.getMessage());
            assertThat(advice.find()).as(fault.getMessage()).isTrue();
            fitted = fitted.with(fitted.settings().with(Setting.named(advice.group(1)), advice.group(2)));
        }
        return fitted;
    }
}
