package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder of scenes, swept night after night. */
final class NightlyTest {
    private static final String RACE = """
            set runtime host; set hazards ignore
            tensor K --shape 4
            scope begin; task A --out K; scope end; task B --out K; task C --in K
            """;
    private static final String DEFECT = "set defect erase-unconditional\n";

    @TempDir
    Path folder;

    private Path scenes;

    @BeforeEach
    void layOut() throws IOException {
        scenes = Files.createDirectory(folder.resolve("scenes"));
        Files.writeString(scenes.resolve("clean.dagsh"), RACE);
        Files.writeString(scenes.resolve("flaky.DAGSH"), RACE + DEFECT);
        Files.writeString(
                scenes.resolve("meant.js"),
                "set('allow', 'task-failed'); set('runtime', 'host'); task('A', { fails: true });");
        Files.writeString(scenes.resolve("notes.txt"), "no scene");
    }

    @Test
    void onlyWhatGotWorseOrIsNewAndFailsIsAFinding() throws IOException {
        Shell.Finished first = sweep("--json");
        String baseline =
                Files.writeString(folder.resolve("last.json"), first.out()).toString();
        assertThat(first.status()).isOne();
        assertThat(column(first, "source")).containsExactly("clean.dagsh", "flaky.DAGSH", "meant.js");

        Shell.Finished second = sweep("--json", "--seed", "5000", "--baseline", baseline);
        assertThat(second.status()).isZero();
        assertThat(column(second, "change")).containsOnly("same");

        Files.writeString(scenes.resolve("clean.dagsh"), RACE + DEFECT);
        Files.writeString(scenes.resolve("flaky.DAGSH"), RACE);
        Files.move(scenes.resolve("meant.js"), scenes.resolve("renamed.js"));
        Shell.Finished third = sweep("--json", "--baseline", baseline);
        assertThat(third.status()).isOne();
        assertThat(column(third, "change")).containsExactly("worse", "better", "new");
        assertThat(third.err()).contains("lacks: meant.js");
    }

    @Test
    void rowsPairByTheValuesThatVary() throws IOException {
        String baseline = Files.writeString(
                        folder.resolve("last.json"),
                        sweep("--json", "--vary", "defect=none,erase-unconditional")
                                .out())
                .toString();

        Shell.Finished next =
                sweep("--json", "--baseline", baseline, "--vary", "defect=erase-unconditional,retain-dropped,none");

        assertThat(column(next, "change").subList(0, 3)).containsExactly("same", "new", "same");
    }

    @Test
    void aBrokenSceneCostsOnlyItsOwnRow() throws IOException {
        Files.writeString(scenes.resolve("a-typo.dagsh"), "task A\ntsak B");
        Files.writeString(scenes.resolve("b-throws.mjs"), "task('A', { kernel() { throw new Error('late'); } });");
        Path junit = folder.resolve("junit.xml");
        Path dumps = folder.resolve("dumps");

        Shell.Finished night = sweep("--json", "--junit", junit.toString(), "--dump", dumps.toString());

        assertThat(night.status()).isEqualTo(2);
        assertThat(column(night, "error").get(0)).startsWith("a-typo.dagsh:2: unknown command");
        assertThat(column(night, "error").get(1)).contains("late");
        assertThat(column(night, "error").subList(2, 5)).containsOnly("");
        assertThat(junit).content().contains("<testsuites name=\"dagsh\" tests=\"5\" failures=\"1\" errors=\"2\">");
        assertThat(dumps.toFile().list()).containsExactly("flaky.DAGSH.dump.json");
        assertThat(Shell.run("replay", dumps + "/flaky.DAGSH.dump.json").out()).startsWith("fault: lost-dependency");
        assertThat(Shell.pipe(night.out(), "merge", "-", "--json").out()).isEqualTo(night.out());
    }

    @Test
    void mergeSaysWhichShardsAreMissing() {
        String some = sweep("--json", "--shard", "3/5").out()
                + sweep("--json", "--shard", "2/5").out();

        assertThat(Shell.pipe(some, "merge", "-").err()).isEqualTo("warning: missing: shards 1, 4-5 of 5\n");
    }

    private Shell.Finished sweep(String... options) {
        return Shell.run(Stream.concat(Stream.of("sweep", scenes.toString(), "--runs", "400"), Stream.of(options))
                .toArray(String[]::new));
    }

    private static List<String> column(Shell.Finished result, String key) {
        return result.json().get("rows").asList(row -> row.get(key, JsonValue::asString, ""));
    }
}
