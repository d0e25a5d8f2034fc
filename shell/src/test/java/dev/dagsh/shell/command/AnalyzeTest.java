package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnalyzeTest {
    private static final String CAPTURE = "scripts/examples/timed-capture";

    private static double criticalPathAfter(String edit) {
        return Shell.commands("load " + CAPTURE + "; " + edit + "; analyze --json")
                .json()
                .get("criticalPathUs")
                .asDouble();
    }

    @Test
    void theCriticalPathIsTheLongestChainByKernel() {
        JsonValue result = Shell.commands("task load0 --duration 2us; task short --after load0;"
                        + " task mul1 --after load0 --on aic --duration 5us; task wait --on dummy --after mul1;"
                        + " task mul2 --after wait,short,load0 --on mix --blocks 2 --duration 4us; analyze --json")
                .json();

        assertThat(result.get("criticalPathUs").asDouble()).isEqualTo(11.0);
        assertThat(result.get("criticalPath")
                        .asList(on ->
                                on.get("kernel").asString() + " " + on.get("us").asDouble()))
                .containsExactly("mul* 9.0", "load* 2.0", "wait 0.0");
        assertThat(result.get("cores").asList(cores -> cores.get("busyUs").asDouble()))
                .containsExactly(13.0, 19.0);
        assertThat(result.get("redundantEdges").asInt()).isEqualTo(1);
        assertThat(result.has("measuredUs")).isFalse();
    }

    @Test
    void blocksKeepTheirMeasuredTimesThroughEditsButForANewDuration() {
        assertThat(criticalPathAfter("edit attention --sync-start")).isEqualTo(12 + 22 + 13 + 4);
        assertThat(criticalPathAfter("edit matmul --blocks 7")).isEqualTo(12 + 22 + 13 + 4);
        assertThat(criticalPathAfter("edit matmul --duration 5us")).isEqualTo(12 + 5 + 13 + 4);
    }

    @Test
    void aDumpKeepsTheTiming(@TempDir Path folder) {
        String dump = folder.resolve("run.json").toString();
        Shell.commands("load " + CAPTURE + "; dispatch; dump --output '" + dump + "'")
                .ok();

        assertThat(Shell.run("analyze", dump, "--json").ok())
                .isEqualTo(Shell.run("analyze", CAPTURE, "--json").ok())
                .contains("\"measuredUs\":77.5");
    }

    @Test
    void oneCommandComparesWhatIfs() {
        List<Double> spans = Shell.run(
                        "analyze", CAPTURE, "--vary", "early-dispatch=off,all", "--vary", "clusters=1,3", "--json")
                .json()
                .get("rows")
                .asList(row -> row.get("predictedUs").asDouble());

        assertThat(List.of(spans.get(3), spans.get(1), spans.get(2), spans.get(0)))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void aRunThatFaultsPredictsNothing() {
        Shell.Finished finished = Shell.commands("task A --on aic --blocks 25 --sync-start; analyze --json");

        assertThat(finished.status()).isEqualTo(1);
        assertThat(finished.json().has("predictedUs")).isFalse();
        assertThat(finished.json().get("fault").get("kind").asString()).isEqualTo("capacity");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "tmr"})
    void theCohortIsStagedEarlyOnlyWithEarlyDispatchOn(String runtime) {
        String scene = "scripts/scenes/sync-start-early-dispatch.dagsh";
        JsonValue rows = Shell.run("dispatch", scene, "--runtime", runtime, "--vary", "early-dispatch=on,off", "--json")
                .json()
                .get("rows");

        assertThat(rows.asList(row -> row.get("status").asString())).containsOnly("ok");
        assertThat(rows.asList(row -> row.get("earlyDispatched").asInt())).containsExactly(1, 0);
    }
}
