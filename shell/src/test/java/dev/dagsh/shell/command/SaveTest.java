package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SaveTest {
    private static final String GRAPH = """
            set clusters 8
            tensor K --shape 16x16 --dtype bf16
            tensor M --shape 4 --manual-dep
            scope begin
            task 'it'\\''s "A"; #1 \\N &amp;' --out K[0:8, :] --alloc T:4x4 --on mix --blocks 3 --sync-start --early-resolve
            task $'two\\nlines\\u001b[31m' --in K.T[::2] --inout T[1] --out M --duration 2.5us --worker 1,2
            task --out-existing K[8:] --no-dep T --deferred --waits-for last -- --json
            scope end
            map insert K[3] --task ghost
            task last --in K --in K[2:4] --in M --after=--json --fails
            scope begin --manual
            task 矩阵 --inout K --after $'two\\nlines\\u001b[31m',last
            """;

    @TempDir
    Path folder;

    private String saved(String script, String name) {
        String file = folder.resolve(name).toString();
        assertThat(Shell.commands(script + "\nsave '" + file + "'").ok()).isEmpty();
        return file;
    }

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "tmr", "host"})
    void aBuiltGraphLoadsBackWithTheSameEdges(String runtime) {
        String script = "set runtime " + runtime + "\n" + GRAPH;
        String edges = Shell.commands(script + "edges --json").ok();
        assertThat(edges).contains("tensormap", "explicit", "ghost");
        assertThat(Shell.run("edges", saved(script, "graph.json"), "--json").ok())
                .isEqualTo(edges);
        assertThat(Shell.run("show", saved(script, "graph.dagsh"), "--json").ok())
                .isEqualTo(Shell.commands(script + "show --json").ok());
    }

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "host"})
    void aSavedDepsFileVerifies(String runtime) {
        String script = "set runtime " + runtime + "\n" + GRAPH.replaceAll("map insert.*", "");
        assertThat(Shell.run("verify", saved(script, "deps.json")).ok()).startsWith("match");
    }

    @ParameterizedTest
    @ValueSource(strings = {"random/02", "hardware/decode-layers", "scenes/tmr-paged-attention-case-small2"})
    void aCaptureKeepsItsEdgesAndRaces(String name) {
        Path capture = Path.of(System.getProperty("dagsh.samples", ""), "captures", name);
        assumeTrue(Files.isDirectory(capture), "the samples are not here");
        String load = "load '" + capture + "'";
        String report = "; edges --json; verify --json; check --json";
        assertThat(Shell.commands("load '" + saved(load, "again.json") + "'" + report)
                        .out())
                .isEqualTo(Shell.commands(load + report).out());
        assertThat(pairs(saved(load, "again.dagsh"))).isEqualTo(pairs(capture.toString()));
    }

    /** The edges between tasks, each once. */
    private static Set<String> pairs(String source) {
        var tasks = Shell.run("show", source, "--json").json().get("tasks").elements();
        Set<String> names =
                tasks.stream().map(task -> task.get("name").asString()).collect(Collectors.toSet());
        return tasks.stream()
                .flatMap(task -> task.get("producers").asList(JsonValue::asString).stream()
                        .filter(names::contains)
                        .map(from -> from + ">" + task.get("name").asString()))
                .collect(Collectors.toSet());
    }

    @Test
    void dotDrawsByKernelOrAroundATask() {
        String layers = """
                tensor K --shape 4
                task far; task load --after far
                task mm1 --inout K --after load; task norm1 --inout K; task mm2 --inout K; task norm2 --inout K
                """;

        assertThat(Shell.commands(layers + "save - --format dot --by-kernel").ok())
                .contains("mm*\\n2 tasks", "g2 -> g3 [label=\"2\"]", "g3 -> g2 [label=\"\", style=dashed")
                .doesNotContain("mm1");
        assertThat(Shell.commands(layers + "save - --format dot --around mm1").ok())
                .contains("load", "norm1", "penwidth=3")
                .doesNotContain("far", "mm2");
        assertThat(Shell.commands(layers + "save - --format svg --by-kernel").refusal())
                .contains("is for dot");
    }

    @Test
    void aPictureOfACaptureSaysWhetherItWasMeasured() {
        String save = "save scripts/examples/timed-capture - --format ";

        for (String format : List.of("svg", "perfetto")) {
            assertThat(Shell.commands(save + format).ok()).contains("a prediction");
            assertThat(Shell.commands(save + format + " --measured").ok())
                    .contains("measured on the device")
                    .doesNotContain("prediction");
        }
        assertThat(Shell.commands("task A; save - --format svg --measured").refusal())
                .contains("no measured run");
    }

    @Test
    void aReportIsOfTheFaultIfThereIsOneAndElseOfTheGraph() {
        String save = "; save - --format html";

        assertThat(Shell.commands("task '<b>' --fails" + save).ok())
                .contains("<h1>task-failed at step", "&lt;b&gt;", "download=\"dump.json\"")
                .doesNotContain("<b>");
        assertThat(Shell.commands("load scripts/examples/timed-capture" + save).ok())
                .contains("<h1>timed-capture", ">measured<", "no hazards", "The graph by kernel");
        assertThat(Shell.js("protocol({ actors: { *a() { assert(false, 'boom'); } } }); save('-', { format: 'html' })")
                        .ok())
                .contains("boom", "its script too");
        assertThat(Shell.commands("set ranks 2; task A; task B --after A --rank 1" + save)
                        .ok())
                .contains("The graph by kernel");
    }

    @Test
    void namesStayTextInDot() {
        assertThat(Shell.commands(GRAPH + "save - --format dot").ok())
                .contains("label=\"it's \\\"A\\\"; #1 \\\\N &amp;amp;\\nmix x3", "two\\\\u000alines\\\\u001b[31m")
                .contains("t0 -> t1 [style=bold, label=\"T\"]", "x0 -> t3");
    }

    @Test
    void aForgottenFileNameDoesNotEmptyTheSource() throws IOException {
        Path capture = Files.writeString(folder.resolve("deps.json"), "precious");
        assertThat(Shell.run("save", capture.toString()).refusal()).contains("nothing to save");
        assertThat(capture).hasContent("precious");
        assertThat(Shell.commands("task A; save graph.txt").refusal()).contains("add --format");
    }
}
