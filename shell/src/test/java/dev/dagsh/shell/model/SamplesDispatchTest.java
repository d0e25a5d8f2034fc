package dev.dagsh.shell.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplesDispatchTest {
    private static final Path CAPTURES = Path.of(System.getProperty("dagsh.samples"), "captures");

    @ParameterizedTest
    @ValueSource(strings = {"hbg", "tmr"})
    void everySampleCaptureCompletesTimedAndSeeded(String runtime) {
        assumeTrue(Files.isDirectory(CAPTURES));
        JsonValue expected = JsonReader.read(CAPTURES.resolve("expected.json"), JsonReader::value);
        assertThat(expected.fields()).isNotEmpty();
        expected.fields().forEach(counts -> {
            String folder = counts.key();
            for (String mode : List.of("--early-dispatch=on", "--seed=1")) {
                JsonValue run = Shell.run(
                                "dispatch", CAPTURES.resolve(folder).toString(), "--runtime", runtime, mode, "--json")
                        .json();

                assertThat(run.get("status").asString()).as(folder).isEqualTo("ok");
                assertThat(run.get("tasks").get("completed").asLong())
                        .as(folder)
                        .isEqualTo(counts.get("tasks").asLong());
            }
        });
    }
}
