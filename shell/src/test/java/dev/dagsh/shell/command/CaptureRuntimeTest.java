package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which runtime a capture runs on, how its tasks are named, and what is saved of both. */
class CaptureRuntimeTest {
    private static final long NODE_2_OF_TASK_9 = 1L << 62 | 9L << 32 | 2;

    @TempDir
    Path folder;

    private String capture(String name, long second, String flags) throws IOException {
        String json = """
                {"tasks": [{"task_id": "0"}, {"task_id": "%d"}, {"task_id": "5"}], "edges": [{"pred": "0", "succ": "%1$d"%s}]}
                """.formatted(second, flags);
        return Files.writeString(folder.resolve(name), json).toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    1                   | , "flags": ["wait"] | tmr | its edges have flags
                    8589934592          | ''                  | tmr | an id has a ring
                    1                   | ''                  | hbg | nothing in it points to tmr
                    4611686018427387905 | , "flags": ["wait"] | hbg | recorded graph
                    """)
    void aGuessIsNamedWithItsReasonUnlessTheUserChose(long id, String flags, String runtime, String reason)
            throws IOException {
        String capture = capture("deps.json", id, flags);

        assertThat(Shell.run("dispatch", capture).ok()).contains("runtime: " + runtime + ", a guess", reason);
        assertThat(Shell.run("dispatch", capture, "--json")
                        .json()
                        .get("runtime")
                        .asString())
                .isEqualTo(runtime);
        assertThat(Shell.run("sweep", capture, "--runs", "1").err()).contains(runtime + ", a guess");
        assertThat(Shell.run("save", capture, "-", "--format", "dagsh").ok()).startsWith("set runtime " + runtime);
        assertThat(Shell.run("dispatch", capture, "--runtime", runtime).ok()).doesNotContain("guess");
    }

    @Test
    void oneCapturesSettingsDoNotCarryOverToTheNext() throws IOException {
        String plain = capture("deps.json", 1, "");
        JsonValue settings = Shell.commands(
                        "load scripts/examples/slow-layer; set schedulers 2; load '" + plain + "'; set --json")
                .json();

        assertThat(Stream.of("runtime", "clusters", "schedulers")
                        .map(key -> settings.get(key).asString()))
                .containsExactly("hbg", "24", "2");
    }

    @Test
    void aNodeIsNamedByItsGraphAndStillAnswersToItsOldName() throws IOException {
        String load = "load '" + capture("deps.json", NODE_2_OF_TASK_9, "") + "'; ";

        assertThat(Shell.commands(load + "edit r1073741833t2 --blocks 2; edit r0t5 --after r1073741833t2; edges")
                        .ok())
                .containsPattern("r0t0 +g9t2")
                .containsPattern("g9t2 +r0t5");
    }

    @Test
    void aGraphSavedFromTheHostNamesNoRuntimeThatTheViewerRefuses() throws IOException {
        Path saved = folder.resolve("deps.json");
        Shell.commands("set runtime host; task A; save '" + saved + "'").ok();

        assertThat(Files.readString(saved)).doesNotContain("\"runtime\"");
        assertThat(Shell.run("analyze", saved.toString(), "--json")
                        .json()
                        .get("runtime")
                        .asString())
                .isEqualTo("host");
    }
}
