package dev.dagsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gets one clear line and status 2, and changes nothing. */
final class RefusalsTest {
    private static final String START = "tensor K --shape 16x16; task A --out K";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tsak B                          | unknown command 'tsak'; did you mean task?
            map lokup K                     | map needs one of insert, lookup, erase, list; did you mean lookup?
            task B --blokcs 2               | task has no option --blokcs; did you mean --blocks?
            task B --in L                   | unknown tensor 'L'
            task B --alloc T:4 --after Z    | 'Z'
            task B --in K[0:17, :]          | 17
            task B --in K[16]               | 16
            task B --in --out K             | --in needs a value
            task B --blocks many            | --blocks must be a whole number
            task B --on gpu                 | use one of aic, aiv, mix, dummy
            task B --duration 5             | '5' is not a duration
            task B C                        | task does not expect 'C'; usage: task NAME [options]
            task A                          | there is already a task 'A'
            task                            | task needs NAME
            task B --json                   | task has no option --json
            tensor L                        | tensor needs --shape
            set runtme host                 | unknown setting 'runtme'; did you mean runtime?
            set defect erase-unconditonal   | did you mean erase-unconditional?
            edges --clusters 0              | clusters must be a whole number, from 1 to 128
            scope end                       | no scope is open
            expect ok                       | there is no result yet
            load pom.xlm                    | pom.xlm: no such file or folder; did you mean pom.xml?
            """)
    void aBadCommand(String command, String cause) {
        assertThat(Shell.commands(START + "\n" + command + "\nshow"))
                .satisfies(finished ->
                        assertThat(finished.refusal()).startsWith("-c:2: ").contains(cause))
                .satisfies(finished -> assertThat(finished.out()).isEmpty());
        assertRefusedAtThePrompt(command);
    }

    @Test
    void aCutOffCapture() throws IOException {
        Path capture = Files.writeString(folder.resolve("deps.json"), "{\"tasks\": [\n{\"task_id\": \"1\"},\n{\"task_");
        assertThat(Shell.run("edges", capture.toString()).refusal()).startsWith(capture + ":3: ");
        assertRefusedAtThePrompt("load " + capture);
    }

    @Test
    void aScriptThatFailsHalfWayNamesItsOwnLine() throws IOException {
        Path inner =
                Files.writeString(folder.resolve("inner.dagsh"), "task B\nreset\nset runtime host\ntask C --in K\n");
        Path outer = Files.writeString(folder.resolve("outer.dagsh"), "task Z\nload inner.dagsh\n");
        assertThat(Shell.run("run", outer.toString()).refusal()).startsWith(inner + ":4: unknown tensor 'K'");
        assertRefusedAtThePrompt("load " + outer);
    }

    @Test
    void aBadCommandLine() {
        assertThat(Shell.run("edgs").refusal()).isEqualTo("unknown command 'edgs'; did you mean edges?");
        assertThat(Shell.run("--json", "edges").refusal()).startsWith("the command comes before --json");
        assertThat(Shell.run("-c", "task", "A").refusal()).startsWith("-c takes one argument");
        assertThat(Shell.run("edges", "@pom.xml").refusal()).startsWith("@pom.xml: no such file");
    }

    @Test
    void aMessageStaysOneShortPrintableLine() {
        assertThat(Shell.run("\u001b[2J\n" + "x".repeat(100_000)).refusal())
                .contains("\\x1b[2J\\x0a")
                .hasSizeLessThan(700);
    }

    private static void assertRefusedAtThePrompt(String command) {
        Shell.Prompt prompt = new Shell.Prompt();
        prompt.type(START);
        String before = prompt.type("show --json; map list");
        assertThat(prompt.type(command)).startsWith("error: ").hasLineCount(1);
        assertThat(prompt.type("show --json; map list")).isEqualTo(before);
    }
}
