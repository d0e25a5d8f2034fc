package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.shell.Shell.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class DumpTest {
    private static final String SAMPLE = "shell/src/test/resources/dumps/version-1.json";

    @TempDir
    Path folder;

    @Test
    void aVersionOneDumpOpens() {
        assertThat(Shell.run("dump", SAMPLE).ok())
                .startsWith("fault: lost-dependency at step ")
                .containsPattern("B +running")
                .containsPattern("K +B +gone");
        assertThat(Shell.run("edges", SAMPLE).ok()).contains("B", "C");
    }

    /** It was made when a tmr scheduler still dropped references at once. */
    @Test
    void anOlderTmrDumpOpensAndSaysHowToFindItsFaultAgain() {
        String older = "shell/src/test/resources/dumps/version-1-tmr.json";
        assertThat(Shell.run("dump", older).ok()).startsWith("fault: deadlock at step ");

        String advice = Shell.run("replay", older).refusal().strip();
        assertThat(advice).contains("To find its fault again: dagsh sweep");
        String[] words = (advice.substring(advice.indexOf("sweep ")) + " --json").split(" ", -1);
        assertThat(Shell.run(words).json().get("faults").has("deadlock")).isTrue();
    }

    @Test
    void aDumpReplaysWithItsSceneDeleted() throws IOException {
        Path scene = Files.copy(Path.of("scripts/scenes/erase-unconditional.dagsh"), folder.resolve("scene.dagsh"));
        Finished sweep =
                Shell.run("sweep", scene.toString(), "--defect", "erase-unconditional", "--dump", file(), "--json");
        String seed = Long.toString(sweep.json().get("firstFailingSeed").asLong());
        Finished first =
                Shell.run("dispatch", scene.toString(), "--defect", "erase-unconditional", "--seed", seed, "--json");
        Files.delete(scene);
        Finished again = Shell.run("replay", file(), "--json");
        assertThat(again.status()).isEqualTo(1);
        assertThat(again.out()).isEqualTo(first.out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"wait-list-uninitialized", "published-overwrites-completed", "drain-retry-aba"})
    void aReplayEndsInTheStateThatWasDumped(String defect) {
        Shell.Prompt prompt = FailingRuns.of(defect);
        String state = prompt.type("dump --output " + file() + "; print --all").replaceFirst("wrote.*\n", "");
        assertThat(Shell.commands("load " + file() + "; print --all").ok()).isEqualTo(state);
    }

    @Test
    void aTimedRunReplaysWithItsMakespan() {
        String run = Shell.commands("task A --blocks 9; dispatch --json; dump --output " + file())
                .ok();
        assertThat(Shell.run("replay", file(), "--json").ok()).isEqualTo(run);
    }

    @Test
    void inheritedCellsComeFromTheDumpAndNotFromThePool() throws IOException {
        FailingRuns.of("wait-list-uninitialized").type("dump --output " + file());
        edit("\"start\":\\d+", "\"start\":999");
        assertThat(Shell.run("replay", file()).out()).startsWith("fault: out-of-bounds");
        edit("\"wait-list.count\":\"\\d+\"", "\"wait-list.count\":\"0\"");
        assertThat(Shell.run("replay", file()).refusal()).contains("steps differently");
    }

    @ParameterizedTest
    @CsvSource({"erase-unconditional, none", "'\"fingerprint\":\"\\w+', '\"fingerprint\":\"0'", "worker1\", w\""})
    void aDumpThatStepsDifferentlyStillOpensButDoesNotReplay(String was, String is) throws IOException {
        FailingRuns.of("erase-unconditional").type("dump --output " + file());
        edit(was, is);
        assertThat(Shell.run("dump", file()).ok()).startsWith("fault: lost-dependency");
        for (String command : List.of("replay", "why", "trace", "shrink")) {
            assertThat(Shell.run(command, file()).refusal()).contains("steps differently");
        }
    }

    @Test
    void aReplayTellsWhatItSawAndNotWhatTheFileSays() throws IOException {
        FailingRuns.of("erase-unconditional").type("dump --output " + file());
        edit("C has no edge to B", "All is well");
        assertThat(Shell.run("replay", file()).out()).contains("C has no edge to B");
    }

    @Test
    void keysMayComeInAnyOrder() throws IOException {
        FailingRuns.of("drain-retry-aba").type("dump --output " + file());
        String replayed = Shell.run("replay", file()).out();
        edit("^\\{(.*),(\"lastSteps\":.*)}", "{$2,$1}");
        assertThat(Shell.run("replay", file()).out()).isEqualTo(replayed).startsWith("fault: deadlock");
    }

    @Test
    void theJsonFormIsTheFile() throws IOException {
        String json = FailingRuns.of("missed-wakeup").type("dump --output " + file() + " --json");
        assertThat(json).isEqualTo(Files.readString(Path.of(file())));
        assertThat(Shell.pipe(json, "replay", "-").out()).startsWith("fault: deadlock");
    }

    @Test
    void aRunWithNoFaultWritesNoDump() {
        Shell.commands("task A; dispatch --dump " + file() + "; sweep --runs 5 --dump " + file())
                .ok();
        assertThat(Path.of(file())).doesNotExist();
    }

    @Test
    void settingsCannotBeForcedOnARunThatHasBeenMade() {
        assertThat(Shell.run("replay", SAMPLE, "--defect", "none").refusal()).contains("keeps the settings");
    }

    @Test
    void theTextOfALargeRunIsShortAndKeepsWhatTheFaultNames() {
        String tasks =
                IntStream.range(0, 400).mapToObj(n -> "task T" + n + "; ").collect(Collectors.joining());
        String out = Shell.commands(
                        tasks + "task X --waits-for Y --on mix --blocks 24; task Y --after X; dispatch; dump")
                .out();
        assertThat(out)
                .containsPattern("X +pending")
                .containsPattern("Y +pending")
                .contains("... 392 more (", "X cannot finish until Y has run");
        assertThat(out.lines().count()).isLessThan(80);
    }

    @Test
    void aNewerVersionIsRefusedByName() {
        assertThat(Shell.pipe("{\"format\":\"dagsh-dump\",\"version\":2,\"graph\":7}", "dump", "-")
                        .refusal())
                .contains("version 1, not 2");
    }

    @Test
    void aDamagedDumpGivesAResultOrOneClearLine() throws IOException {
        String whole = FailingRuns.of("erase-unconditional").type("dump --json");
        List<String> junk = List.of("", "-1", "99999999999", "null", "[]", "{}", "\"\"", "\"x\"", "7", "true");
        List<MatchResult> values = Pattern.compile("\"[^\"]*\"|\\d+|\\[[^\\[\\]]*]")
                .matcher(whole)
                .results()
                .toList();
        Random random = new Random(1);
        for (int round = 0; round < 150; round++) {
            var value = values.get(random.nextInt(values.size()));
            String rest = round % 10 == 0 ? "" : junk.get(random.nextInt(junk.size())) + whole.substring(value.end());
            Files.writeString(Path.of(file()), whole.substring(0, value.start()) + rest);
            Finished finished = Shell.run(round % 2 == 0 ? "dump" : "replay", file());
            if (finished.status() == 2) {
                assertThat(finished.refusal()).doesNotContain("Exception");
            } else {
                assertThat(finished.out()).as(finished.err()).startsWith("fault: ");
            }
        }
    }

    private void edit(String pattern, String replacement) throws IOException {
        String text = Files.readString(Path.of(file()));
        assertThat(text).containsPattern(pattern);
        Files.writeString(Path.of(file()), text.replaceAll(pattern, replacement));
    }

    private String file() {
        return folder.resolve("run.json").toString();
    }
}
