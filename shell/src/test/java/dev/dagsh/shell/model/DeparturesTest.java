package dev.dagsh.shell.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.diagnose.catalogue.Departure;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DeparturesTest {
    @Test
    void theManualsTableHasEach() throws IOException {
        String manual = Files.readString(Path.of("docs/model.md"));

        assertThat(Spelling.all(Departure.values())).allMatch(name -> manual.contains("| `" + name + "` |"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            set runtime host; task A --fails; task B                                | failure-guard   | true
            set runtime host; task A; task B                                        | failure-guard   | false
            set runtime host; set defect failed-producer-forgotten; task A --fails  | failure-guard   | false
            set runtime host; task A --fails; next-run; task B                      | shared-failure  | true
            set runtime hbg; task A                                                 | serial-boot     | true
            set runtime tmr; task A                                                 | serial-boot     | false
            set runtime tmr; task A --deferred                                      | lazy-poller     | true
            set runtime tmr; task A --early-resolve; task B --after A               | no-launch-latch | true
            set runtime tmr; task A --on aiv --blocks 2 --sync-start                | patient-drain   | true
            """)
    void aProofNamesThoseThatItsSceneTouches(String scene, String departure, boolean named) {
        List<JsonValue> assumes = Shell.commands("set clusters 1; " + scene + "; explore --allow task-failed --json")
                .json()
                .get("assumes")
                .elements();

        assertThat(assumes).isNotEmpty();
        assertThat(assumes.stream().anyMatch(line -> line.asString().startsWith(departure + ":")))
                .isEqualTo(named);
    }
}
