package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.shell.script.ScriptReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DispatchTest {
    private static final String FAILS = "task A --fails; dispatch";
    private static final String RACE = "scripts/scenes/erase-unconditional.dagsh";

    @TempDir
    Path folder;

    @Test
    void theResultHasItsKeysInOrder() {
        assertThat(Shell.commands("task A; task B --after A; dispatch --seed 7 --json")
                        .ok())
                .matches("\\{\"status\":\"ok\",\"seed\":7,\"steps\":\\d+,\"makespanUs\":null,"
                        + "\"tasks\":\\{\"total\":2,\"completed\":2},\"earlyDispatched\":0,\"fault\":null}\n");
        assertThat(Shell.commands(FAILS + " --json").out())
                .containsPattern(
                        "\"seed\":null,.*\"fault\":\\{\"kind\":\"task-failed\",\"message\":\".+\",\"actor\":\".+\",\"step\":\\d+}}");
    }

    @Test
    void everyWayInGivesTheSameResult() throws IOException {
        String expected = Shell.run("dispatch", RACE, "--seed", "3", "--json").ok();
        String scene = Files.readString(Path.of(RACE));
        assertThat(Shell.pipe(scene, "dispatch", "-", "--seed", "3", "--json").ok())
                .isEqualTo(expected);
        assertThat(Shell.pipe(scene + "\ndispatch --seed 3 --json").ok()).isEqualTo(expected);
        assertThat(Shell.js("print(JSON.stringify(dispatch('" + RACE + "', {seed: 3})))")
                        .ok())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            task A --fails; dispatch; reset; task A; dispatch                         | 1
            task A --fails; dispatch; show; expect fault task-failed                  | 0
            task A --fails; dispatch; expect fault                                    | 0
            task A --fails; dispatch; dispatch; expect fault                          | 1
            task A --fails; dispatch; expect fault deadlock; expect fault task-failed | 1
            task A --fails; dispatch; expect fault; tsak                              | 2
            task A; dispatch; expect ok                                               | 0
            task A; dispatch; expect fault                                            | 1
            task A --blocks 2000; dispatch --seed 0 --max-steps 1                     | 4
            task A --blocks 2000; dispatch --seed 0 --max-steps 1; expect inconclusive| 0
            """)
    void aScriptsStatusTellsWhatNoExpectAccepted(String script, int status) {
        assertThat(Shell.commands(script).status()).isEqualTo(status);
    }

    @Test
    void aMissedExpectationNamesItsLineAndTheScriptGoesOn() {
        Shell.Finished finished = Shell.commands(FAILS + "\nexpect ok\nedges");
        assertThat(finished.err()).isEqualTo("error: -c:2: expected ok, but the last result was fault task-failed\n");
        assertThat(finished.out()).endsWith("no edges\n");
    }

    @Test
    void inJavaScriptAFaultIsAValueAndAMissedExpectationThrows() {
        assertThat(Shell.js("task('A', {fails: true}); print(dispatch().fault.kind)")
                        .ok())
                .isEqualTo("task-failed\n");
        assertThat(Shell.js("task('A', {fails: true}); dispatch(); expect('ok')")
                        .status())
                .isEqualTo(3);
    }

    @Test
    void aSourcesOwnRunsGoAsideAndLeaveTheStatusAlone() {
        Shell.Finished finished = Shell.pipe(FAILS, "edges", "-");
        assertThat(finished.ok()).isEqualTo("no edges\n");
        assertThat(finished.err()).startsWith("fault: task-failed");
    }

    @Test
    void theAgainLineShowsTheSameFaultFromAnyWayIn() throws IOException {
        Path file = Files.writeString(
                folder.resolve("it's a scene.dagsh"), "set clusters 2; task 'A a' --fails --blocks 9");
        List<Shell.Finished> faults = List.of(
                Shell.run("dispatch", file.toString(), "--clusters", "3", "--seed", "5"),
                Shell.commands("load \"" + file + "\"; set runtime host; dispatch --workers 1 --seed 5"),
                Shell.commands("load \"" + file + "\"; task B; dispatch --early-dispatch all"),
                Shell.pipe(Files.readString(file), "dispatch", "-", "--seed", "5"),
                Shell.js("task('A', {fails: true}); print(format(dispatch({seed: 2, strategy: 'pct'})))"));
        for (Shell.Finished fault : faults) {
            String[] parts = fault.out().split("  again: ", 2);
            List<String> words = new ScriptReader(new BufferedReader(new StringReader(parts[1])), "")
                    .next()
                    .words();
            assertThat(words).startsWith("dagsh");
            assertThat(Shell.run(words.subList(1, words.size()).toArray(String[]::new))
                            .out())
                    .startsWith("fault: ")
                    .startsWith(parts[0]);
        }
    }

    @Test
    void atThePromptTheAgainLineIsForTheWorkspace() {
        assertThat(new Shell.Prompt().type("set clusters 2; " + FAILS + " --seed 4 --schedulers 1"))
                .endsWith("  again: dispatch --schedulers 1 --seed 4\n");
    }

    @Test
    void varyGivesEachCombinationTheResultThatItsOptionsWould() {
        String scene = "task A --early-resolve --blocks 6; task B --after A; dispatch --json";
        List<JsonValue> rows = Shell.commands(scene + " --vary early-dispatch=on,off --vary clusters=1,8")
                .json()
                .get("rows")
                .elements();
        assertThat(rows).hasSize(4);
        assertThat(rows.get(2).get("settings").get("early-dispatch").asString()).isEqualTo("off");
        assertThat(rows.get(2).get("steps").asLong())
                .isEqualTo(Shell.commands(scene + " --early-dispatch off --clusters 1")
                        .json()
                        .get("steps")
                        .asLong());
        assertThat(Shell.commands(scene + " --vary clusters=2,0").refusal()).contains("clusters must be");
    }
}
