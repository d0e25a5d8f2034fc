package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    private static final String CAPTURE = "scripts/examples/slow-layer";
    private static final Pattern ID_OR_ADDRESS =
            Pattern.compile("42949673\\d\\d|42949672\\d\\d|(?<=\"buffer_addr\": \")\\d+");

    @TempDir
    Path folder;

    /** Tasks, edges and hazards, each as added and removed; then the status. */
    private static String counts(Shell.Finished diff) {
        JsonValue result = diff.json();
        return Stream.of("tasks", "edges", "hazards")
                        .map(result::get)
                        .map(of -> "+" + of.get("added").asInt() + "-"
                                + of.get("removed").asInt())
                        .collect(Collectors.joining(" "))
                + " " + diff.status();
    }

    @Test
    void anotherRunWithNewIdsAndAddressesIsTheSame() throws IOException {
        for (String name : List.of("deps.json", "chip_swimlane_records.json", "name_map.json")) {
            String text = Files.readString(Path.of(CAPTURE, name));
            Files.writeString(
                    folder.resolve(name),
                    ID_OR_ADDRESS.matcher(text).replaceAll(old -> Long.toString(Long.parseLong(old.group()) + 2)));
        }

        Shell.Finished diff = Shell.run("diff", CAPTURE, folder.toString(), "--json");

        assertThat(counts(diff)).isEqualTo("+0-0 +0-0 +0-0 0");
        assertThat(diff.json().get("measured").asBoolean()).isTrue();
        assertThat(diff.json().get("kernels").elements()).isEmpty();
        assertThat(diff.json().get("spanUs").get("after").asDouble())
                .isEqualTo(Shell.run("analyze", CAPTURE, "--json")
                        .json()
                        .get("measuredUs")
                        .asDouble());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    rope --not-after proj     | +0-0 +0-1 +0-0 1
                    attend --not-after rope   | +0-0 +0-1 +1-0 1
                    store --after r1t0        | +0-0 +1-0 +0-0 1
                    r1t2 --remove             | +0-1 +1-3 +0-0 1
                    attend --early-resolve    | +0-0 +0-0 +0-0 1
                    attend --duration 0.5x    | +0-0 +0-0 +0-0 0
                    """)
    void oneEditShowsAsJustThat(String edit, String expected) {
        String edited = "load " + CAPTURE + "; edit " + edit;
        String saved = folder.resolve("after.dagsh").toString();
        Shell.commands(edited + "; save '" + saved + "'").ok();

        assertThat(counts(Shell.commands(edited + "; diff " + CAPTURE + " --json")))
                .isEqualTo(expected);
        assertThat(counts(Shell.run("diff", CAPTURE, saved, "--json"))).isEqualTo(expected);
    }

    /** Each of the rows has a writer and a reader. Names are given out in turn, as ids are. */
    private String rows(String file, int... rows) throws IOException {
        StringBuilder script = new StringBuilder("tensor X --shape 8x8\n");
        int id = 0;
        for (int row : rows) {
            script.append("task t%d --kernel write --out X[%d]\n".formatted(id++, row));
        }
        for (int row = 0; row < 6; row++) {
            script.append("task t%d --kernel read --in X[%d]\n".formatted(id++, row));
        }
        return Files.writeString(folder.resolve(file), script).toString();
    }

    @Test
    void aTaskLeftOutInTheMiddleOfItsKernelShiftsNoOther() throws IOException {
        String all = rows("all.dagsh", 0, 1, 2, 3, 4, 5);
        String fewer = rows("fewer.dagsh", 0, 2, 3, 5);

        assertThat(counts(Shell.run("diff", all, fewer, "--json"))).isEqualTo("+0-2 +0-2 +0-0 1");
        assertThat(counts(Shell.run("diff", fewer, all, "--json"))).isEqualTo("+2-0 +2-0 +0-0 1");
    }

    @Test
    void aGraphWithoutItsTimingAndNamesIsTheSameButItsTimeMeansNothing() throws IOException {
        Files.copy(Path.of(CAPTURE, "deps.json"), folder.resolve("deps.json"));

        Shell.Finished diff = Shell.run("diff", CAPTURE, folder.toString(), "--json");

        assertThat(counts(diff)).isEqualTo("+0-0 +0-0 +0-0 0");
        assertThat(diff.err()).contains("the capture after has no timing");
    }

    @Test
    void anEditedCaptureIsPredictedAndTheTextSaysWhatMoved() {
        assertThat(Shell.commands("load " + CAPTURE + "; edit proj --duration 0.5x; diff " + CAPTURE)
                        .ok())
                .contains("the graphs are the same", "predicted")
                .containsPattern("kernels running .* -39\\.47 us")
                .containsPattern("proj +78\\.94 us +39\\.47 us");
        assertThat(Shell.run("diff", CAPTURE).refusal()).contains("two sources");
    }
}
