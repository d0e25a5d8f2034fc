package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Installation;
import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

@Timeout(120)
final class SweepCommandTest {
    private static final String SCENE = "scripts/scenes/erase-unconditional.dagsh";
    private static final String BROKEN = SCENE + " --defect erase-unconditional --hazards ignore";

    @TempDir
    Path folder;

    @Test
    void everyWayInAndAnyNumberOfJobsGiveTheSameBytes() throws Exception {
        Shell.Finished whole = Shell.commands("sweep " + BROKEN + " --json --jobs 1");
        assertThat(whole.status()).isOne();
        assertThat(whole.err()).isEmpty();
        assertThat(whole.json().get("failures").asLong()).isBetween(1L, 999L);

        assertThat(Shell.commands("sweep " + BROKEN + " --json --jobs 5").out()).isEqualTo(whole.out());
        String[] piped = ("sweep " + BROKEN.replace(SCENE, "-") + " --json").split(" ", 0);
        assertThat(Shell.pipe(Files.readString(Path.of(SCENE)), piped).out()).isEqualTo(whole.out());
        String script = "print(JSON.stringify(sweep('%s', {defect: 'erase-unconditional', hazards: 'ignore'})))";
        assertThat(Shell.js(script.formatted(SCENE)).ok()).isEqualTo(whole.out());
    }

    @Test
    void countAndJsonlAgreeWithDispatchAndKeepTheStatus() {
        Shell.Finished lines = Shell.commands("sweep " + BROKEN + " --seed 40 --runs 200 --jsonl");
        List<String> runs = lines.out().lines().toList();
        List<String> failing = runs.stream()
                .filter(run -> run.contains("\"status\":\"fault\""))
                .toList();
        assertThat(runs).hasSize(200);
        for (int index : new int[] {0, runs.indexOf(failing.get(0)), 199}) {
            assertThat(Shell.commands("dispatch " + BROKEN + " --json --seed " + (40 + index))
                            .out())
                    .isEqualTo(runs.get(index) + "\n");
        }
        Shell.Finished count = Shell.commands("sweep " + BROKEN + " --seed 40 --runs 200 --count");
        assertThat(count.out()).isEqualTo(failing.size() + "\n");
        assertThat(List.of(lines.status(), count.status())).containsOnly(1);
    }

    @Test
    void sourcesAndVariedSettingsGiveARowEach() {
        String sweep = "sweep scripts/scenes/missed-wakeup.dagsh " + SCENE + " --vary defect=none,erase-unconditional";
        List<JsonValue> rows =
                Shell.commands(sweep + " --json").json().get("rows").elements();
        assertThat(rows.stream().map(row -> row.get("failures").asLong() > 0))
                .containsExactly(false, false, false, true);
        assertThat(Shell.commands(sweep + " --count").out())
                .isEqualTo("0\n0\n0\n" + rows.get(3).get("failures").asLong() + "\n");
        assertThat(Shell.commands(sweep + " --runs 1 --jsonl")
                        .out()
                        .lines()
                        .toList()
                        .get(3))
                .endsWith("\"row\":3}");
    }

    @Test
    void aSceneAllowsKindsOfFaultAndTheOptionAddsToThem() {
        String scene = "task A --fails; set allow task-failed; ";

        assertThat(Shell.commands(scene + "sweep --runs 5 --allow deadlock --allow livelock --json")
                        .ok())
                .contains("\"allow\":[\"deadlock\",\"livelock\",\"task-failed\"],\"allowed\":5")
                .containsOnlyOnce("\"allow\"");
        assertThat(Shell.commands(scene + "explore --clusters 1").status()).isZero();
        assertThat(Shell.commands(scene + "save - --format dagsh").ok()).contains("set allow task-failed");
        assertThat(Shell.commands(scene + "set --allow deadlock; sweep --runs 5")
                        .status())
                .isOne();
    }

    @Test
    void theStatusTellsOkFromInconclusiveFromFailed() {
        assertThat(Shell.commands("task A --fails; sweep --runs 20").status()).isOne();
        assertThat(Shell.commands("task A --fails; sweep --runs 20 --allow task-failed")
                        .ok())
                .contains("allowed faults  20");
        Shell.Finished cut = Shell.commands("task A; sweep --runs 20 --max-steps 3 --json");
        assertThat(cut.status()).isEqualTo(4);
        assertThat(cut.json().get("inconclusive").asLong()).isEqualTo(20);
    }

    @Test
    void theJUnitFileParsesWhateverTheNamesAndItsCommandReplaysTheFault() throws Exception {
        Path scene = folder.resolve("<a> & b.dagsh");
        Files.writeString(scene, Files.readString(Path.of(SCENE)).replace("task C", "task $']]><\\u0001\\uffff'"));
        Path report = folder.resolve("report.xml");
        Shell.run("sweep", scene.toString(), "--vary", "defect=none,erase-unconditional", "--junit", report.toString());

        Document xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile());
        assertThat(xml.getElementsByTagName("testcase").getLength()).isEqualTo(2);
        assertThat(xml.getDocumentElement().getAttribute("failures")).isEqualTo("1");
        String failure = xml.getElementsByTagName("failure").item(0).getTextContent();
        assertThat(Shell.commands(failure.substring(failure.indexOf("again: ") + 7))
                        .out())
                .startsWith("fault: lost-dependency");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "--runs 0|--runs must be 1 or more",
                "--jobs 0|--jobs must be a whole number, from 1",
                "--for 30|is not a duration",
                "--shard 0/3|from 1 to 3",
                "--shard 4/3|from 1 to 3",
                "--shard 3|such as 3/8",
                "--seed 9223372036854775800|cannot start at",
                "--allow dedlock|did you mean deadlock?",
                "--count --jsonl|give one",
                "--for 1h --junit no/such/folder.xml|no/such/folder.xml: cannot write"
            })
    void badOptionsAreRefusedBeforeAnyRun(String options, String message) {
        assertThat(Shell.commands("task A; sweep " + options).refusal()).contains(message);
    }

    @Test
    void aClosedPipeEndsAnEndlessSweepQuietly() throws Exception {
        Shell.Finished finished = new Installation(folder).run("dagsh sweep " + BROKEN + " --for 1h --jsonl | head -1");
        assertThat(finished.ok()).hasLineCount(1).contains("\"seed\":0,");
    }
}
