package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.shell.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ExploreTest {
    private static final String ERASE = "scripts/scenes/erase-unconditional.dagsh";

    @ParameterizedTest
    @EnumSource(Defect.class)
    void findsEachDefectAndItsDumpReplays(Defect defect, @TempDir Path folder) {
        String dump = folder.resolve("fault.json").toString();
        Shell.Finished found = explore(defect, "--defect", Spelling.of(defect), "--dump", dump);

        assertThat(found.status()).as(found.err()).isEqualTo(1);
        var fault = found.json().get("fault");
        assertThat(fault.get("kind").asString())
                .isIn(defect.faults().stream().map(Spelling::of).toList());
        assertThat(fault.get("step").asLong()).isLessThan(150);
        assertThat(Shell.run("replay", dump, "--json")
                        .json()
                        .get("fault")
                        .get("message")
                        .asString())
                .isEqualTo(fault.get("message").asString());
    }

    /** scripts/repro/prove-fixes.js proves the three slow ones too. */
    @ParameterizedTest
    @EnumSource(
            value = Defect.class,
            mode = EnumSource.Mode.EXCLUDE,
            names = {"CLUSTER_CLAIM_UNCHECKED", "COHORT_HALF_GATED", "STAGE_BEFORE_FULLY_PLACED"})
    void provesEachFix(Defect defect) {
        assertThat(explore(defect).ok()).contains("\"status\":\"proved\"");
    }

    @Test
    void theScriptPrintsARowForEachDefect() {
        assertThat(Shell.run("run", "scripts/repro/prove-fixes.js", "missed-wakeup", "retain-dropped")
                        .ok())
                .containsPattern("missed-wakeup +deadlock .* proved")
                .contains("2 of 2");
    }

    @Test
    void aFaultEarlyInALargeSceneIsFoundBeforeTheLimit() {
        String scene = "scripts/scenes/drain-retry-aba.dagsh";

        assertThat(Shell.run("explore", scene, "--defect", "drain-retry-aba", "--max-states", "200000")
                        .out())
                .startsWith("fault: deadlock");
    }

    @ParameterizedTest
    @CsvSource({"--max-states, 100, max-states", "--max-memory, 20KiB, max-memory", "--max-steps, 10, max-steps"})
    void aLimitIsNeverAProof(String option, String value, String cut) {
        Shell.Finished finished = Shell.run("explore", ERASE, option, value, "--json");

        assertThat(finished.status()).isEqualTo(4);
        assertThat(finished.out()).contains("\"status\":\"inconclusive\"", "\"cutOff\":\"" + cut + "\"");
    }

    @Test
    void anAllowedFaultIsNamedAndAnyOtherIsStillFound() {
        assertThat(Shell.commands("set clusters 1; task A --fails; explore").out())
                .startsWith("fault: task-failed");
        assertThat(Shell.commands("set clusters 1; task A --fails; explore --allow task-failed")
                        .ok())
                .contains("any other fault", "allowed: task-failed");
    }

    @Test
    void aProofLeavesNoDumpAndNoLastRun(@TempDir Path folder) {
        Path dump = folder.resolve("none.json");
        Shell.Finished finished =
                Shell.commands("set clusters 1; task A; dispatch; explore --dump " + dump + "; trace");

        assertThat(finished.out()).contains("proved");
        assertThat(finished.err()).contains("no run");
        assertThat(Files.exists(dump)).isFalse();
    }

    @Test
    void everyStartOfRecycledMemoryIsSearched() {
        assertThat(Shell.commands("set clusters 1; set memory recycled; task A; explore")
                        .ok())
                .containsPattern("one of \\d+ earlier scenes");
        assertThat(Shell.commands("set clusters 1; task A; explore --sanitize memory --defect wait-list-uninitialized")
                        .out())
                .startsWith("fault: uninitialized-read");
    }

    @Test
    void badLimitsAreRefused() {
        assertThat(Shell.run("explore", ERASE, "--max-states", "0").refusal()).contains("--max-states");
        assertThat(Shell.run("explore", ERASE, "--max-memory", "lots").refusal())
                .contains("lots");
    }

    private static Shell.Finished explore(Defect defect, String... options) {
        String scene = "scripts/scenes/small/" + Spelling.of(defect) + ".dagsh";
        return Shell.commands("load " + scene + "; explore --json --allow task-failed " + String.join(" ", options));
    }
}
