package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that earlier releases wrote. Users keep such files, so the samples never change. */
final class SavedEarlierTest {
    private static final String SAVED = "shell/src/test/resources/saved/";
    private static final String DUMPS = "shell/src/test/resources/dumps/";

    @ParameterizedTest
    @ValueSource(strings = {"version-1.dagsh", "version-1.deps.json"})
    void theGraphOpensWithItsNamesAndEdges(String file) {
        JsonValue graph = Shell.run("show", SAVED + file, "--json").json();
        assertThat(rows(graph.get("tasks"), "name", "on"))
                .containsExactly("load \"K\" mix", "two\nlines aiv", "rest aiv", "last aic", "矩阵 aiv");
        assertThat(rows(graph.get("tensors"), "name", "dtype")).containsExactlyInAnyOrder("K bf16", "M f32", "T f32");
        assertThat(rows(Shell.run("edges", SAVED + file, "--json").json().get("edges"), "from", "to", "source"))
                .containsExactly(
                        "load \"K\" two\nlines creator",
                        "load \"K\" rest creator",
                        "rest last explicit",
                        "ghost last tensormap",
                        "load \"K\" last tensormap",
                        "last 矩阵 explicit");
    }

    @Test
    void theScriptKeepsItsSettingsScopesAndFlags() {
        assertThat(Shell.run("show", SAVED + "version-1.dagsh").ok())
                .containsSubsequence(
                        "on tmr, with early-dispatch off, clusters 8",
                        "manual-dep",
                        "scope {",
                        "mix x3, 1us, sync-start, early-resolve",
                        "aiv, 2.5us",
                        "in K.T[::2], inout T[1], out M",
                        "deferred, ends after last",
                        "K[3] for ghost",
                        "fails",
                        "manual scope {");
    }

    @Test
    void theDepsFileKeepsItsViews() {
        assertThat(Shell.run("show", SAVED + "version-1.deps.json").ok())
                .contains("K[offset=0, shape=8x16, strides=2x16]", "T[offset=4, shape=4, strides=1]");
    }

    @ParameterizedTest
    @ValueSource(strings = {SAVED + "ranks-1.dagsh", DUMPS + "ranks-1.json"})
    void aGraphOfRanksKeepsItsWaitsAndItsSizes(String file) {
        assertThat(Shell.run("show", file).ok())
                .containsSubsequence(
                        "ranks 2, clusters 1, window 8,16,16,16, dep-pool 64",
                        "barrier blocks",
                        "get",
                        "put",
                        "if F, rank 1, skipped",
                        "aic+aiv0",
                        "signal sent",
                        "wait sent:2");
    }

    @Test
    void aDepsFileKeepsItsPartialMix() {
        assertThat(Shell.run("show", SAVED + "ranks-1.deps.json").ok()).containsPattern("pair +aic\\+aiv0");
    }

    @Test
    void aHangOfRanksReplays() {
        assertThat(Shell.run("replay", DUMPS + "ranks-1.json").out())
                .startsWith("fault: deadlock at step 362 (seed 0)")
                .contains("push@0 waits behind pull@0 on aiv1@0.");
    }

    @Test
    void aStaleReadReplaysWithItsDefinesAndAlternatives() {
        assertThat(Shell.run("replay", DUMPS + "c11-1.json").out()).startsWith("fault: assertion at step 6");
        assertThat(Shell.run("trace", DUMPS + "c11-1.json").ok())
                .contains("until flag relaxed", "(alternative 1 of 0..1)");
    }

    @Test
    void aNightsResultServesAsABaseline() {
        JsonValue night = Shell.run(
                        "sweep",
                        "scripts/scenes/failed-producer-forgotten.dagsh",
                        "scripts/scenes/missed-wakeup.dagsh",
                        "--runs=200",
                        "--vary=defect=none,missed-wakeup",
                        "--baseline=" + SAVED + "night-1.json",
                        "--json")
                .json();

        assertThat(rows(night.get("rows"), "change")).containsExactly("same", "same", "same", "same");
    }

    private static List<String> rows(JsonValue objects, String... keys) {
        return objects.asList(object -> String.join(
                " ", Arrays.stream(keys).map(key -> object.get(key).asString()).toList()));
    }
}
