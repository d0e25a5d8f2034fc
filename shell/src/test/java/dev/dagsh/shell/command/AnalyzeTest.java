package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    runningUs  | task A --duration 90us; task B --after A --duration 90us
                    coreWaitUs | set clusters 1; task A --on aic --blocks 9 --duration 20us
                    runtimeUs  | set cost.collect 50us; task A; task B --after A
                    submitUs   | set runtime tmr; set cost.submit 50us; task A; task B
                    """)
    void theAccountFindsWhatHoldsTheRunUp(String part, String graph) {
        JsonValue result = Shell.commands(graph + "; analyze --json").json();

        assertThat(result.get("account").get(part).asDouble())
                .isGreaterThan(0.8 * result.get("predictedUs").asDouble());
        assertThat(result.has("measuredAccount")).isFalse();
    }

    @Test
    void theMeasuredAccountIsOfTheRunAsItWasWhateverIsEdited() {
        JsonValue account = Shell.commands("load " + CAPTURE + "; edit matmul --remove; analyze --json")
                .json()
                .get("measuredAccount");

        assertThat(account.fields().stream().map(JsonValue::asDouble)).containsExactly(47.0, 20.0, 10.5, 0.0);
    }

    @Test
    void aTensorThatChainsAKernelIsNamed() {
        assertThat(Shell.run("analyze", "scripts/examples/slow-layer").ok().replaceAll("\\s+", " "))
                .contains("INOUT on the whole of buf_9000 chains 4 tasks of proj");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    task P --duration 9us; task T --after P                                   | because P lacks --early-resolve
                    task P --duration 9us --early-resolve; task T --after P                   | staged
                    task P --early-resolve; task T --after P; set early-dispatch off          | because early-dispatch is off
                    task P --early-resolve --on dummy; task T --after P                       | a dummy never publishes
                    task P --early-resolve; task T --after P; set runtime tmr; set cost.submit 9us | before it was submitted
                    set clusters 1; task P --on aic --duration 9us; task T --on aic           | for a core, behind P
                    """)
    void oneTaskTellsWhatItWaitedFor(String graph, String words) {
        String told = Shell.commands(graph + "; analyze --task T").ok().replaceAll("\\s+", " ");

        assertThat(told).contains(words);
        assertThat(told.contains("not staged")).isEqualTo(!words.equals("staged"));
    }

    @Test
    void figuresComeWithAWarningOnlyIfTheCapturesOwnRunIsPredictedBadly(@TempDir Path folder) throws IOException {
        Files.copy(Path.of(CAPTURE, "deps.json"), folder.resolve("deps.json"));
        String timing = Files.readString(Path.of(CAPTURE, "chip_swimlane_records.json"));
        Files.writeString(
                folder.resolve("chip_swimlane_records.json"),
                timing.replace("4715, 4915", "5715, 5915").replace("4680, 4945", "5680, 5945"));

        for (String command : List.of("analyze", "advise", "dispatch")) {
            assertThat(Shell.run(command, folder.toString(), "--clusters", "1").err())
                    .contains("% short", "more than 5%");
            assertThat(Shell.run(command, CAPTURE, "--clusters", "1").err()).doesNotContain("5%");
        }
    }

    @Test
    void aStoredDumpOfAnEditedCaptureKeepsBothRuns() {
        String dump = "shell/src/test/resources/dumps/timed-edit-1.json";
        JsonValue result = Shell.run("analyze", dump, "--json").json();

        assertThat(Shell.run("replay", dump).ok()).contains("7 tasks");
        assertThat(result.get("measuredAccount").fields().stream()
                        .mapToDouble(JsonValue::asDouble)
                        .sum())
                .isCloseTo(result.get("measuredUs").asDouble(), within(1e-6));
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
