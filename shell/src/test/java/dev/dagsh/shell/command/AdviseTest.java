package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdviseTest {
    private static final String TENSORS = "set runtime tmr; tensor X --shape 8; tensor Y --shape 8; ";

    private static List<JsonValue> advice(String graph) {
        return Shell.commands(graph + "; advise --json").json().get("advice").elements();
    }

    private static List<String> changes(String graph) {
        return advice(graph).stream().map(line -> line.get("change").asString()).toList();
    }

    private static double predictedUs(String commands) {
        return Shell.commands(commands + "; analyze --json")
                .json()
                .get("predictedUs")
                .asDouble();
    }

    private static String chain(int tasks, String options) {
        return IntStream.range(0, tasks)
                .mapToObj(n -> "task step" + n + " --inout X " + options)
                .collect(Collectors.joining("; ", TENSORS, ""));
    }

    @Test
    void theLongKernelComesFirstAndOneWithSlackNotAtAll() {
        assertThat(changes(TENSORS + "task long --out X --duration 100us; task slack --out Y --duration 60us;"
                        + " task join --in X --in Y --duration 10us"))
                .startsWith("edit long --duration 0.8x", "edit join --duration 0.8x")
                .noneMatch(change -> change.contains("slack --duration"));
    }

    @Test
    void aKernelOffTheCriticalPathComesFirstIfItFillsTheCores() {
        assertThat(
                        changes(
                                "set clusters 1; task path --on aiv --duration 50us; task wide --on aic --blocks 20 --duration 10us"))
                .containsExactly("edit wide --duration 0.8x");
    }

    @Test
    void aChainOfSmallTasksNeedsEarlyDispatchMost() {
        assertThat(changes(chain(12, "")).get(0)).isEqualTo("edit 'step*' --early-resolve");
        assertThat(changes(chain(12, "--early-resolve") + "; set early-dispatch off")
                        .get(0))
                .isEqualTo("set early-dispatch on");
    }

    @Test
    void aNeedlessEdgeComesFirstEvenAmongNeededOnesOfItsKernel() {
        assertThat(changes(
                                TENSORS
                                        + "task t0 --out X --duration 40us; task t1 --out Y --after t0 --duration 40us; task t2 --in Y")
                        .get(0))
                .isEqualTo("edit t1 --not-after t0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "task a --in X; task b --out X --after a",
                "task a --in X; task mid --in Y --after a; task b --out X --after mid",
                "task a --out X; task gate --on dummy --after a; task b --no-dep X --after gate",
                "scope begin --manual; task a --out X; task mid --in Y --after a; task b --in X --after mid; scope end",
                "task a; task mid --in Y --after a; task b --in X --after mid --in Y; edit mid --out Y",
                "task a; task m --in X --after a; task b --in Y --after m",
            })
    void noEdgeIsDroppedThatOrdersAnAccessOrMightDoSo(String tasks) {
        assertThat(changes(TENSORS + tasks + "; edit a --duration 50us; edit b --duration 50us"))
                .isNotEmpty()
                .noneMatch(change -> change.contains("--not-after"));
    }

    @Test
    void eachLineRunsAndGainsWhatItSaysOnAnyNumberOfThreads() {
        String load = "load scripts/examples/slow-layer";
        List<JsonValue> advice = advice(load);
        double before = predictedUs(load);

        assertThat(advice.stream().map(line -> line.get("kind").asString()))
                .contains("faster", "early-resolve", "edge", "setting");
        for (JsonValue line : advice) {
            assertThat(before - predictedUs(load + "; " + line.get("change").asString()))
                    .isCloseTo(line.get("gainUs").asDouble(), within(0.01 * before));
            assertThat(line.get("interval").elements().get(0).asDouble()).isPositive();
        }
        assertThat(Shell.commands(load + "; advise --jobs 1").ok())
                .isEqualTo(Shell.commands(load + "; advise --jobs 3").ok());
    }

    @Test
    void aGraphThatFaultsGetsNoAdvice() {
        Shell.Finished finished = Shell.commands("task A --fails; advise --json");

        assertThat(finished.status()).isEqualTo(1);
        assertThat(finished.json().get("fault").get("kind").asString()).isEqualTo("task-failed");
    }
}
