package dev.dagsh.shell.repl;

import static dev.dagsh.shell.Screen.CTRL_C;
import static dev.dagsh.shell.Screen.CTRL_D;
import static dev.dagsh.shell.Screen.UP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dagsh.shell.Installation;
import dev.dagsh.shell.Screen;
import dev.dagsh.shell.Shell;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Drives the prompt key by key, through a terminal. */
@Timeout(120)
final class ReplTest {
    private static final String SCENE = "load scripts/scenes/erase-unconditional.dagsh";

    @TempDir
    Path folder;

    @Test
    void tabCompletesCommandsOptionsValuesPathsAndNames() throws Exception {
        Path script = Files.createDirectory(folder.resolve("my scenes")).resolve("it's here.dagsh");
        Files.writeString(script, "tensor Keys --shape 8x8; task 'first pass' --out Keys; task second");
        try (Screen screen = new Screen(true, "off")) {
            assertThat(screen.enter("loa\t" + folder + "/my\tit\t")).contains("2 tasks");
            assertThat(screen.enter("task C --ino\tke\t[0:4, :] --aft\tsec\t\b,fi\t"))
                    .contains("C waits for", "second", "first pass");
            assertThat(screen.enter("set runt\tt\t; map li\t")).contains("runtime is tmr", "Keys");
        }
    }

    @Test
    void aRefusedCommandChangesNothingAndUndoTakesOneBack() throws Exception {
        try (Screen screen = new Screen(false, "off")) {
            screen.enter(SCENE);
            assertThat(screen.enter("swep")).contains("error: unknown command 'swep'; did you mean sweep?");
            assertThat(screen.enter("task D --in K[99]")).contains("error:");
            assertThat(screen.enter("task D \\\r--in K")).contains("... ", "D waits for B");
            assertThat(screen.enter("undo")).contains("back to 3 tasks");
            assertThat(screen.press(CTRL_D).status()).isZero();
        }
    }

    @Test
    void ctrlCEndsASweepWithItsCountsAndKeepsTheWorkspace() throws Exception {
        try (Screen screen = new Screen(false, "off")) {
            screen.enter(SCENE);
            screen.press("sweep --for 1h --defect erase-unconditional\r");
            awaitAFailure(screen);
            assertThat(screen.press(CTRL_C).awaitPrompt())
                    .containsPattern("failed: [\\d,]+ failures? in [\\d,]+ runs \\(seeds 0-")
                    .contains("interrupted");
            assertThat(screen.enter("dump")).contains("lost-dependency");
            assertThat(screen.enter("dispatch")).contains("ok: 3 tasks");
        }
    }

    @Test
    void ctrlCKeepsTheCountsOfASweepThatCallsJavaScript() throws Exception {
        try (Screen screen = new Screen(false, "off")) {
            screen.enter("js protocol({cells: {x: 0}, actors: {*a(m) { assert((yield m.load('x')) === 1); }}})");
            screen.press("sweep --for 1h\r");
            awaitAFailure(screen);
            assertThat(screen.press(CTRL_C).awaitPrompt()).contains("failed: ", "first at seed 0", "interrupted");
            assertThat(screen.enter("sweep --runs 3 --count")).contains("\n3\n");
        }
    }

    @Test
    void javaScriptSharesTheWorkspaceSpansLinesAndSurvivesAnEndlessLoop() throws Exception {
        try (Screen screen = new Screen(true, "off")) {
            screen.enter("tensor K --shape 4");
            screen.enter("js");
            assertThat(screen.enter("for (const name of ['A', 'B']) {\rtask(name, { inou\t['K'] })\r}"))
                    .contains("js> ", "... ");
            assertThat(screen.enter("const found = edg\t()")).doesNotContain("Error");
            screen.press("print('spin' + 'ning'); while (true) {}\r").await("spinning");
            assertThat(screen.press(CTRL_C).awaitPrompt()).contains("interrupted");
            assertThat(screen.enter("fou\t.ed\t[0]")).contains("{ from: \"A\", to: \"B\"");
            screen.enter("js");
            assertThat(screen.enter("map lookup K")).contains("dagsh> ", "\nB\n");
            assertThat(screen.enter("js 6 * 7")).contains("\n42\n");
            assertThat(screen.press("js exit(7)\r").status()).isEqualTo(7);
        }
    }

    @Test
    void anAnswerCanGoToAFileOrAShellCommandButNeverOverAScript() throws Exception {
        Path script = Files.writeString(folder.resolve("a.dagsh"), "task '>'; task \\| --after '>'");
        Path file = folder.resolve("the edges");
        try (Screen screen = new Screen(true, "off")) {
            screen.enter("load " + script);

            assertThat(screen.enter("edges > '" + file + "'; task '|x' # | no pipe"))
                    .contains("|x waits");
            assertThat(file).hasContent("from  to  source    tensor\n>     |   explicit");
            assertThat(screen.enter("edgez > '" + file + "'")).contains("unknown command");
            assertThat(file).isNotEmptyFile();
            screen.enter("edges --task '|' | tr -d ' ' | tail -n 1 > '" + file + "'; true");
            assertThat(file).hasContent(">|explicit");
            screen.enter("sweep --for 1h --jsonl | head -n 2 > '" + file + "'");
            assertThat(file).content().hasLineCount(2);
            assertThat(screen.enter("js 2 > 1 | 0")).contains("\n1\n");

            screen.enter("reset");
            assertThat(screen.enter("edges > " + script)).contains("is a script");
            assertThat(screen.enter("edges | cat > " + script)).contains("is a script");
            assertThat(script).content().startsWith("task");
        }
        assertThat(Shell.commands("edges | cat").refusal()).contains("does not expect 'cat'");
    }

    @Test
    void aPasteMaySwitchLanguages() throws Exception {
        try (Screen screen = new Screen(false, "off")) {
            assertThat(screen.enter("\033[200~task A\njs\ntask('B', {after: 'A'})\njs\nedges\033[201~"))
                    .containsPattern("A +B +explicit");
        }
    }

    @Test
    void historyOutlivesTheProgramAndABrokenOneIsOnlyAWarning() throws Exception {
        String history = folder.resolve("state/dagsh").toString();
        try (Screen screen = new Screen(false, history)) {
            screen.enter("task hello!!");
            assertThat(screen.press("exit\r").status()).isZero();
        }
        try (Screen screen = new Screen(false, history)) {
            assertThat(screen.enter(UP + UP)).contains("hello!! waits for nothing");
        }
        Files.write(Path.of(history, "history.dagsh"), new byte[] {(byte) 0xff});
        try (Screen screen = new Screen(false, history)) {
            assertThat(screen.enter("task A")).contains("A waits for nothing");
            assertThat(screen.raw()).containsOnlyOnce("warning: history is off");
        }
    }

    @Test
    void colourIsUsedOnlyIfWanted() throws Exception {
        for (boolean colour : new boolean[] {true, false}) {
            try (Screen screen = new Screen(colour, "off")) {
                screen.press("s\t").await("Run many seeds");
                screen.enter("how # 'quoted'");
                assertThat(screen.raw().matches("(?s).*\033\\[([\\d;]*;)?[349]\\d[;m].*"))
                        .as(screen.raw())
                        .isEqualTo(colour);
            }
        }
    }

    @Test
    void tablesFollowTheWindow() throws Exception {
        try (Screen screen = new Screen(false, "off")) {
            screen.resize(60);
            assertThat(screen.enter("set")
                            .lines()
                            .mapToInt(String::length)
                            .max()
                            .orElseThrow())
                    .isBetween(50, 60);
        }
    }

    /** The rest use no signals of the system's, and no native terminal. */
    @Test
    void theRealProgramSurvivesCtrlCOnAPseudoTerminalOfNoSize() throws Exception {
        Installation dagsh = new Installation(folder);
        // A build that was started in the background ignores SIGINT, and so would dagsh.
        String heedingCtrlC = "timeout 120 env --default-signal=INT script";
        assumeTrue(dagsh.run(heedingCtrlC + " --version | grep -q util-linux").status() == 0);
        Process process = dagsh.bash("PAGER='sed s/^/paged:/' DAGSH_HISTORY=off TERM=xterm NO_COLOR=1 exec "
                        + heedingCtrlC + " -qec 'stty cols 0 rows 0; exec dagsh' /dev/null")
                .start();
        try (Reader shown = process.inputReader(UTF_8);
                Writer keys = process.outputWriter(UTF_8)) {
            String[][] steps = {
                {"dagsh> ", "task A; swe\t--for 1h\r"},
                {"runs/s", CTRL_C},
                {"so far: 0 failures", ""},
                {"dagsh> ", "task B --after A"},
                {"task B --after A", "\r"},
                {"B waits for A", ""},
                {"dagsh> ", "set\r"},
                {"paged:setting", ""},
                {"dagsh> ", CTRL_D}
            };
            for (String[] step : steps) {
                StringBuilder text = new StringBuilder();
                while (text.indexOf(step[0]) < 0) {
                    int next = shown.read();
                    assertThat(next)
                            .as("waiting for %s after %s", step[0], text)
                            .isNotNegative();
                    text.append((char) next);
                }
                keys.append(step[1]).flush();
            }
            assertThat(process.waitFor()).isZero();
        } finally {
            process.destroy();
        }
    }

    /** Watches the progress bar. */
    private static void awaitAFailure(Screen screen) throws InterruptedException {
        String bar;
        do {
            bar = screen.await(" runs/s");
        } while (bar.contains("  0 failures"));
    }
}
