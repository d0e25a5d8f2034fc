package dev.dagsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.script.Statement;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Scripts as people really save them, damaged scripts, and the limits. */
final class HardInputTest {
    private static final String SCRIPT = """
            # Two writers and a reader.
            set runtime host
            tensor K --shape 16x16 --dtype f32
            scope begin
            task "tâche A" --out K[0:8, :] --worker 0 --duration 5µs
            task B --inout K.T[::2, 4:] --alloc T:4x4:f16 --after 'tâche A'
            scope end
            map insert K[3] --task X; map erase T
            task C --in K[-1] --in T --blocks 2 --on mix --sync-start
            """;
    private static final String PIECES =
            "[ ] : , ; # ' \" \\ - -- = . .T 0 -1 99999999999999999999 x \0 \t \n é \u001b";

    @TempDir
    Path folder;

    static Stream<byte[]> savedAnotherWay() {
        return Stream.of(
                ("\ufeff" + SCRIPT).getBytes(UTF_8),
                ("\ufeff" + SCRIPT.replace("\n", "\r\n")).getBytes(Charset.forName("UTF-16LE")),
                ("\ufeff" + SCRIPT).getBytes(Charset.forName("UTF-16BE")),
                SCRIPT.replace("\n", "\r").getBytes(UTF_8),
                SCRIPT.replace("\n", " \t\n\n\t").getBytes(UTF_8),
                SCRIPT.replace(" --", "\u00a0--").replace(", ", ",\u00a0").getBytes(UTF_8),
                SCRIPT.replace(" --", " \\\r\n  --").getBytes(UTF_8),
                ("#!/usr/bin/env dagsh\n" + SCRIPT.strip()).getBytes(UTF_8));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("savedAnotherWay")
    void givesTheSameGraphHoweverItWasSaved(byte[] script) throws IOException {
        String expected = Shell.commands(SCRIPT + "show --json").ok();
        Path file = Files.write(folder.resolve("SCENE.DAGSH"), script);
        assertThat(Shell.run("show", file.toString(), "--json").ok()).isEqualTo(expected);
        assertThat(Shell.pipe(script, "show", "-", "--json").ok()).isEqualTo(expected);
    }

    @Test
    void aScriptInAnotherEncodingIsRefusedAtItsLine() {
        assertThat(Shell.pipe(SCRIPT.getBytes(Charset.forName("ISO-8859-1"))).refusal())
                .isEqualTo("<stdin>:5: the file is not valid UTF-8; save it as UTF-8 text");
    }

    @Property(tries = 300, seed = "8")
    void aDamagedScriptGivesAResultOrOneClearLine(@ForAll long seed) {
        assertResultOrRefusal(Shell.pipe(damage(SCRIPT, new Random(seed)) + "\nshow; edges; map list"));
    }

    @Property(tries = 300, seed = "8")
    void aDamagedSliceGivesAResultOrOneClearLine(@ForAll long seed) {
        String slice = damage("K.T[1:7:2, -3:, 0]", new Random(seed));
        String task = Statement.quote(List.of("task", "B", "--in", slice));
        assertResultOrRefusal(Shell.pipe("tensor K --shape 4x8x8; task A --inout K[1:3]\n" + task + "\nshow"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            task A --blocks 32767       | task A --blocks 32768        | 32,767
            tensor K --shape 1x1x1x1x1  | tensor K --shape 1x1x1x1x1x1 | 5 dimensions
            set clusters 128            | set clusters 129             | 128
            """)
    void aLimitIsReachedButNotPassed(String most, String tooMuch, String limit) {
        assertThat(Shell.commands(most).status()).isZero();
        assertThat(Shell.commands(tooMuch).refusal()).contains(limit);
    }

    @Test
    void scopesNest64Deep() {
        assertThat(Shell.commands("scope begin\n".repeat(65)).refusal())
                .startsWith("-c:65: ")
                .contains("64");
    }

    @Test
    void loadsNest64Deep() throws IOException {
        for (int level = 1; level <= 64; level++) {
            Files.writeString(folder.resolve(level + ".dagsh"), "load " + (level - 1) + ".dagsh");
        }
        Files.writeString(folder.resolve("0.dagsh"), "task A");
        assertThat(Shell.run("show", folder.resolve("63.dagsh").toString()).ok())
                .startsWith("1 task");
        assertThat(Shell.run("show", folder.resolve("64.dagsh").toString()).refusal())
                .contains("64 levels of load");
    }

    @Test
    void aFilePastOneGibibyteIsRefusedUnread() throws IOException {
        Path huge = folder.resolve("huge.dagsh");
        try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
            sparse.setLength((1L << 30) + 1);
        }
        assertThat(Shell.run("run", huge.toString()).refusal()).contains("1 GiB");
    }

    private static void assertResultOrRefusal(Shell.Finished finished) {
        if (finished.status() != 0) {
            assertThat(finished.refusal()).matches("<stdin>:\\d+: .*").doesNotContain("Exception");
        }
        assertThat(finished.out() + finished.err()).doesNotContainPattern("[\\p{Cntrl}&&[^\n]]");
    }

    private static String damage(String text, Random random) {
        String[] pieces = PIECES.split(" ", 0);
        StringBuilder damaged = new StringBuilder(text);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(damaged.length() + 1);
            String piece = random.nextInt(4) == 0 ? "" : pieces[random.nextInt(pieces.length)];
            damaged.replace(at, at + random.nextInt(4), piece);
        }
        return damaged.toString();
    }
}
