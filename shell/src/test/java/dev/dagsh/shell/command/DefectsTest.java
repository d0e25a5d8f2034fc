package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

final class DefectsTest {
    @Test
    void everyDefectCarriesItsShippedScene() throws IOException {
        List<JsonValue> entries =
                Shell.run("defects", "--json").json().get("defects").elements();
        assertThat(entries.stream().map(entry -> entry.get("name").asString()))
                .containsExactlyElementsOf(Spelling.all(Defect.values()));
        for (JsonValue entry : entries) {
            assertThat(entry.get("scene").asString())
                    .isEqualTo(Files.readString(
                            Path.of("scripts/scenes", entry.get("name").asString() + ".dagsh")))
                    .doesNotContain("set defect");
        }
    }

    @Test
    void oneEntryHasTheSameShape() {
        assertThat(Shell.run("defects", "Missed-Wakeup", "--json").ok())
                .startsWith(
                        "{\"defects\":[{\"name\":\"missed-wakeup\",\"runtimes\":[\"host\"],\"faults\":[\"deadlock\"],\"scene\":");
        assertThat(Shell.run("defects", "missed-wakup").refusal()).endsWith("did you mean missed-wakeup?");
    }

    @Test
    void aReportFindsAllItsCards() {
        assertThat(Shell.run("defects", "2121").ok()).startsWith("wait-list-uninitialized on hbg");
        assertThat(Shell.run("defects", "simpler#1304", "--json")
                        .json()
                        .get("defects")
                        .elements())
                .hasSize(4);
        assertThat(Shell.run("defects", "1304", "--scene").refusal()).contains("cohort-half-gated");
        assertThat(Shell.run("defects", "212").refusal()).startsWith("no defect comes from simpler#212");
    }

    @Test
    void aPrintedSceneShowsItsFault() {
        String scene = Shell.run("defects", "partial-write-evicts", "--scene").ok();
        assertThat(Shell.pipe(scene, "dispatch", "-", "--defect", "partial-write-evicts")
                        .out())
                .startsWith("fault: lost-dependency");
    }
}
