package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import dev.dagsh.simulator.format.files.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code check}, {@code verify}, {@code edit} and the {@code hazards} setting. */
final class HazardsTest {
    private static final String CAPTURE = "scripts/examples/capture";
    private static final String WRITERS = "tensor K --shape 16x16; task A --out K; task B --out K[0:8, :]; ";
    private static final String WARNING = "warning: hazard: A and B both write K[0:8, :], and nothing orders them\n";

    private static String sample(String name) {
        Path folder = Path.of(System.getProperty("dagsh.samples", ""), "captures", name);
        assumeTrue(Files.isDirectory(folder), "the samples are not here");
        return folder.toString();
    }

    @Test
    void thePromptNamesAHazardOnceAsItsSecondTaskIsSubmitted() {
        Shell.Prompt prompt = new Shell.Prompt();
        assertThat(prompt.type("tensor K --shape 16x16; task A --out K")).doesNotContain("hazard");
        assertThat(prompt.type("task B --out K[0:8, :]")).contains(WARNING);
        assertThat(prompt.type("set runtime host; task C; dispatch")).doesNotContain("hazard");
        assertThat(prompt.type("reset; " + WRITERS)).contains(WARNING);
        assertThat(prompt.type("reset; set hazards ignore; " + WRITERS)).doesNotContain("warning");
    }

    @Test
    void aScriptHearsOfItOnceWhenItRuns() {
        assertThat(Shell.commands(WRITERS).err()).isEmpty();
        assertThat(Shell.commands(WRITERS + "dispatch; dispatch --seed 1").err())
                .containsOnlyOnce(WARNING);
        assertThat(Shell.commands(WRITERS + "dispatch --hazards ignore").err()).doesNotContain("hazard");
    }

    @ParameterizedTest
    @ValueSource(strings = {"host", "hbg", "tmr"})
    void underFailARaceThatHappensIsAFaultUntilItIsOrdered(String runtime) {
        String racy = "set hazards fail; set runtime " + runtime + "; " + WRITERS + "edit A --duration 50us; ";
        JsonValue fault = Shell.commands(racy + "dispatch --json").json().get("fault");
        assertThat(fault.get("kind").asString()).isEqualTo("data-race");
        assertThat(fault.get("message").asString()).contains("A and B both write K[0:8, :]");
        Shell.commands(racy + "edit B --inout K[0:8, :]; dispatch; dispatch --seed 1; check")
                .ok();
    }

    @Test
    void aHazardThatDoesNotHappenIsNoFault() {
        String host = "set hazards fail; set runtime host; " + WRITERS;
        Shell.commands(host + "edit A --worker 0; edit B --worker 0; dispatch").ok();
        assertThat(Shell.commands(host + "undo; undo; task slow --duration 90us; task A --out K --after slow;"
                                + "task B --in K --after A; task C --out K; dispatch")
                        .out())
                .contains("data-race", "C started before", "which was submitted first");
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "verify"})
    void aCleanResultOnNothingComesWithAWarning(String command) {
        assertThat(Shell.pipe("", command, "-").err()).contains("the graph has no tasks");
    }

    @Test
    void uncheckedPairsFailOnlyAStrictCheck() {
        String manual = "scope begin --manual; " + WRITERS;
        assertThat(Shell.commands(manual + "check").ok()).startsWith("no hazards and 1 unchecked pair");
        Shell.Finished strict = Shell.commands(manual + "check --strict");
        assertThat(strict.status()).isEqualTo(1);
        assertThat(strict.out()).contains("unchecked: write-after-write on K", "edit B --after A");
    }

    @Test
    void everySuggestedEditRemovesItsExample() {
        String source = sample("random/01");
        for (JsonValue group :
                Shell.run("check", source, "--json").json().get("groups").elements()) {
            String fix = group.get("fix").asString();
            JsonValue after = Shell.commands("load '" + source + "'; " + fix + "; check --json")
                    .json();
            assertThat(after.get(group.get("hazard").asBoolean() ? "hazardPairs" : "uncheckedPairs")
                            .asLong())
                    .isLessThan(group.get("hazard").asBoolean() ? 88 : 103);
            assertThat(after.get("groups").asList(each -> each.get("fix").asString()))
                    .doesNotContain(fix);
        }
    }

    @Test
    void theCheckOfARealDecodeGraphFitsAScreen() {
        assertThat(Shell.run("check", sample("hardware/decode-layers")).ok().lines())
                .hasSizeLessThan(24)
                .allMatch(line -> line.length() <= 100);
    }

    @Test
    void verifyNamesWhatDiffersAndLeavesOutManualBuffers() {
        String json = TextFiles.read(Path.of(CAPTURE, "deps.json"));
        assertThat(Shell.pipe(json, "verify", "-", "--json").ok())
                .isEqualTo("{\"derived\":2,\"missing\":0,\"extra\":0,\"optedOut\":0}\n");
        Shell.Finished changed = Shell.pipe(json.replace("\"other\"", "\"covered\""), "verify", "-");
        assertThat(changed.status()).isEqualTo(1);
        assertThat(changed.out()).contains("1 missing, 1 extra").containsPattern("r1t1 +r1t3 +0 +other");

        String optedOut = json.replace("\"tensormap\"", "\"explicit\"");
        assertThat(Shell.pipe(optedOut, "verify", "-", "--json").ok())
                .isEqualTo("{\"derived\":0,\"missing\":0,\"extra\":0,\"optedOut\":1}\n");
        assertThat(Shell.pipe(optedOut, "check", "-").ok()).startsWith("no hazards and 1 unchecked pair");
    }

    @Test
    void editChangesEveryTaskOfAKernelOrNone() {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type("load " + CAPTURE);
        assertThat(prompt.type("edit matmul --sync-start")).isEqualTo("changed 2 tasks of matmul\n");
        assertThat(prompt.type("edit load_tile --blocks 9 --after r1t2")).contains("r1t1 cannot come after r1t2");
        assertThat(prompt.type("edit r1t3 --in buf_2000")).contains("use --after");
        assertThat(prompt.type("edit matmull --fails")).contains("did you mean matmul?");
        assertThat(prompt.type("show")).contains("aic x4, 1us, sync-start").doesNotContain("x9");
        assertThat(prompt.type("undo; show")).doesNotContain("sync-start");
    }

    @Test
    void runningACaptureSaysOnceWhatItLacks() {
        Shell.Finished run = Shell.commands("load " + CAPTURE + "; dispatch; dispatch --runtime hbg");
        run.ok();
        assertThat(run.err()).containsOnlyOnce("follows its recorded edges").containsOnlyOnce("hazard: r1t2 (matmul)");
    }
}
