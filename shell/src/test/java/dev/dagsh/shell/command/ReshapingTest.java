package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReshapingTest {
    private static final String CAPTURE = "scripts/examples/slow-layer";
    private static final String LOAD = "load " + CAPTURE + "; ";
    private static final String BUILT = "set runtime tmr; tensor X --shape 16x512; task A --out X; task B --inout X;"
            + " task C --in X; task D --after C; ";
    private static final String QUARTERS = IntStream.range(0, 4)
            .mapToObj(n -> "edit r1t%d --narrow 'buf_9000[:, %d:%d]'; ".formatted(n + 1, 128 * n, 128 * n + 128))
            .collect(Collectors.joining());

    @TempDir
    Path folder;

    private static List<String> edges(String commands) {
        return Shell.commands(commands + "edges --json")
                .json()
                .get("edges")
                .asList(edge ->
                        edge.get("from").asString() + ">" + edge.get("to").asString());
    }

    private static JsonValue analysis(String commands) {
        return Shell.commands(commands + "analyze --json").json();
    }

    private static double busyUs(String commands, String kernel) {
        return analysis(commands).get("kernels").elements().stream()
                .filter(each -> each.get("kernel").asString().equals(kernel))
                .mapToDouble(each -> each.get("busyUs").asDouble())
                .sum();
    }

    @Test
    void aFactorScalesEachBlocksOwnTime() {
        double longestAttendUs = 15.8;
        double path = analysis(LOAD).get("criticalPathUs").asDouble();

        assertThat(Shell.commands(LOAD + "edit attend --duration 1x; analyze --json")
                        .ok())
                .isEqualTo(Shell.commands(LOAD + "analyze --json").ok());
        assertThat(analysis(LOAD + "edit attend --duration 0.5x; ")
                        .get("criticalPathUs")
                        .asDouble())
                .isCloseTo(path - longestAttendUs / 2, within(0.01));
        assertThat(busyUs(LOAD + "edit proj --duration 2x; edit proj --duration .25X; ", "proj"))
                .isCloseTo(busyUs(LOAD, "proj") / 2, within(0.01));
        assertThat(busyUs("task A --duration 10us; edit A --duration 0.8x; ", "A"))
                .isEqualTo(8);
    }

    @Test
    void oneValueInPlaceOfManyIsPointedOut() {
        assertThat(Shell.commands(LOAD + "edit attend --duration 15us").err())
                .contains("replaces the 12 measured times");
        assertThat(Shell.commands(LOAD + "edit r1t1 --duration 15us").err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"proj --duration 0.5x", "r1t2 --remove", "rope --not-after proj", "proj --narrow buf_9000[0:4]"})
    void eachIsOneStepOfUndoAndOutlastsADump(String edit) {
        String dump = folder.resolve("run.json").toString();
        String before = Shell.commands(LOAD + "analyze --json").ok();
        String after = Shell.commands(LOAD + "edit " + edit + "; analyze --json; dump --output '" + dump + "'")
                .ok();

        assertThat(after)
                .isNotEqualTo(before)
                .startsWith(Shell.run("analyze", dump, "--json").ok());
        assertThat(Shell.commands(LOAD + "edit " + edit + "; undo; analyze --json")
                        .ok())
                .isEqualTo(before);
    }

    @Test
    void aRemovedTasksConsumersWaitForItsProducers() {
        assertThat(edges(BUILT + "edit C --remove; ")).containsExactly("A>B", "B>D");
        assertThat(edges(BUILT + "edit B --remove; ")).containsExactly("A>C", "C>D");
        assertThat(edges(LOAD + "edit proj --remove; "))
                .containsExactlyInAnyOrder("r1t0>r1t5", "r1t5>r1t6", "r1t0>r1t6", "r1t6>r1t7");
        assertThat(Shell.commands("task M --alloc T:4 --on dummy; task U --in T; edit M --remove; dispatch")
                        .ok())
                .contains("1 task");
    }

    @Test
    void anEdgeOfAnySourceCanGoAndItsHazardIsNamed() {
        assertThat(edges(BUILT + "edit D --not-after C; edit C --not-after B; "))
                .containsExactly("A>B");
        assertThat(edges(BUILT + "edit C --not-after B; edit C --after B; ")).contains("B>C");
        assertThat(Shell.commands(BUILT + "edit D --not-after C").err()).isEmpty();
        assertThat(Shell.commands(BUILT + "edit C --not-after B").err())
                .contains("makes 2 hazards", "B writes and C reads X");
        assertThat(Shell.commands(LOAD + "edit attend --not-after rope; check").status())
                .isEqualTo(1);
        assertThat(Shell.commands(BUILT + "edit D --not-after A").refusal()).contains("D has no edge from A");
    }

    @ParameterizedTest
    @ValueSource(strings = {"saved.dagsh", "saved.json"})
    void aSavedGraphKeepsItsEditsAndKernels(String name) {
        String edited = LOAD + QUARTERS + "edit attend --not-after rope; edit norm --remove; ";
        String saved = "load '" + folder.resolve(name) + "'; ";
        Shell.commands(edited + "save '" + folder.resolve(name) + "'").ok();

        assertThat(edges(saved)).containsExactlyInAnyOrderElementsOf(edges(edited));
        assertThat(analysis(saved)
                        .get("kernels")
                        .asList(each -> each.get("kernel").asString()))
                .containsExactlyInAnyOrder("proj", "rope", "attend", "store");
    }

    @Test
    void narrowingACaptureGivesTheEdgesThatTheRuntimeWouldRecord() {
        assertThat(edges(LOAD + QUARTERS))
                .doesNotContain("r1t1>r1t2", "r1t2>r1t3", "r1t3>r1t4")
                .contains("r1t1>r1t6", "r1t2>r1t6", "r1t3>r1t6", "r1t4>r1t6");
        assertThat(Shell.commands(LOAD + QUARTERS + "verify; check").ok()).contains("0 missing, 0 extra", "no hazards");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    X[2:6, 8:72]    | true
                    X[3, 100:128:2] | true
                    X[:, 0:128]     | false
                    X[2:4, 100:129] | false
                    X[3]            | false
                    """)
    void onlyAPartOfTheViewIsTaken(String part, boolean taken) {
        Shell.Finished edit =
                Shell.commands("tensor X --shape 16x512; task A --in 'X[0:8, 0:128]'; edit A --narrow '" + part + "'");

        assertThat(edit.status()).isEqualTo(taken ? 0 : 2);
        assertThat(edit.err().contains("is no part of X[0:8, 0:128]")).isEqualTo(!taken);
    }

    @Test
    void aRedundantEdgeHasItsPathAndStaysIfItKeepsMemory() {
        String graph = "set runtime tmr; tensor x --shape 4; task m --alloc t:4 --on dummy; task a --inout t --out x;"
                + " task b --after a; task c --after b; task d --after c --in x --no-dep t; edges --redundant --json";

        assertThat(Shell.commands(graph)
                        .json()
                        .get("edges")
                        .asList(edge -> edge.get("path").asList(JsonValue::asString) + " "
                                + edge.get("removable").asBoolean()))
                .containsExactly("[m, a, d] false", "[a, b, c, d] true");
    }

    @Test
    void inJavaScriptAKernelsNameIsKernelName() {
        assertThat(Shell.js("task('a', {kernelName: 'silu'}); task('b', {kernelName: 'silu', kernel: () => {}});"
                                + " edit('silu', {duration: '3x'}); print(JSON.stringify(analyze().kernels))")
                        .ok())
                .contains("{\"kernel\":\"silu\",\"tasks\":2,\"blocks\":2,\"busyUs\":6}");
    }
}
