package dev.dagsh.shell.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Installation;
import dev.dagsh.shell.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scripts assert their own counts. These tests add what a reader must be able to see in their output. */
class ReproScriptsTest {
    @Test
    void theEraseRaceEndsInADumpThatShowsIt() {
        String out = Shell.run("run", "scripts/repro/erase-newer-producer.js").ok();

        assertThat(out)
                .containsSubsequence("with the defect", "with the fix     0 failures", "first failing seed")
                .contains("C started reading K while its producer B was still running", "erase-entries A")
                .containsPattern("(?m)^\\s*B +running")
                .containsPattern("(?m)^\\s*K +B +gone");
    }

    @Test
    void theSyncStartCrashIsTracedToTheWaitListAndAPipelineCountsTheSame(@TempDir Path folder) throws Exception {
        String story = Shell.run("run", "scripts/repro/sync-start-crash.js").ok();
        assertThat(story).containsSubsequence("our inference", "out-of-bounds", "wait-list", "uninitialized-read");

        String piped = new Installation(folder)
                .run("DAGSH=dagsh scripts/repro/count-failures.sh")
                .ok();
        List<String> counts =
                piped.lines().map(line -> line.replaceAll(" +", " ")).toList();
        assertThat(counts).hasSize(5);
        assertThat(story.replaceAll(" +", " ")).contains(counts);
    }

    @Test
    void theTableOfDefectsHasARowForEachRuntime() {
        String out = Shell.run("run", "scripts/repro/all-defects.js", "300", "missed-wakeup", "cohort-routed-twice")
                .ok();

        assertThat(out).contains("runs to find", "3 of 3 fail with the defect on");
    }
}
