package dev.dagsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process can show: the launcher, pipes and signals. */
@Timeout(120)
final class ProcessTest {
    @TempDir
    static Path folder;

    private static Installation dagsh;

    @BeforeAll
    static void install() throws IOException {
        dagsh = new Installation(folder.resolve("a folder with spaces"));
    }

    @Test
    void startsQuietlyThroughALinkAndReadsUnicodeInTheCLocale() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder.relativize(dagsh.launcher()));
        Shell.Finished finished =
                dagsh.run("cd / && LC_ALL=C " + link + " -e \"print('$(printf '\\303\\251')'.length)\"");
        assertThat(finished.ok()).isEqualTo("1\n");
    }

    /** Java ignores a pattern that matches nothing, so a renamed class would only make searches slower. */
    @Test
    void theMethodsThatTheLauncherNamesForTheCompilerExist() throws Exception {
        List<MatchResult> patterns = Pattern.compile("'([A-Z][\\w$]*)::(\\*|\\w+)'")
                .matcher(Files.readString(dagsh.launcher()))
                .results()
                .toList();

        assertThat(patterns)
                .isNotEmpty()
                .allSatisfy(pattern -> assertThat(
                                Class.forName("dev.dagsh.simulator.search.explore." + pattern.group(1))
                                        .getDeclaredMethods())
                        .anyMatch(method -> List.of("*", method.getName()).contains(pattern.group(2))));
    }

    @Test
    void javaScriptIsQuietWithoutAHomeToWriteIn() throws Exception {
        assertThat(dagsh.run(
                                "DAGSH_JAVA_OPTS=\"$DAGSH_JAVA_OPTS -Duser.home=/dev/null\" XDG_CACHE_HOME= dagsh -e 'print(1)'")
                        .ok())
                .isEqualTo("1\n");
    }

    @Test
    void namesAreUtf8UnderALocaleThatIsNotInstalled() throws Exception {
        Shell.Finished finished = dagsh.run(
                "cd '" + folder + "'; name=$(printf '\\303\\261'); echo 'task A' > $name.dagsh;"
                        + " env -u LC_ALL LANG=xx_XX.UTF-8 dagsh -c \"load $name.dagsh; task $name --after A; edges --json\"; rm $name.dagsh");

        assertThat(finished.ok()).contains("\"to\":\"\u00f1\"");
    }

    @Test
    void aJavaThatCannotStartItIsOneLineAndNoFinding() throws Exception {
        Path java = Files.createDirectories(folder.resolve("old/bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"1.8.0_392\"' >&2\n[ \"$1\" = -version ]\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();

        Shell.Finished old = dagsh.run("DAGSH_JAVA_OPTS= JAVA_HOME='" + folder.resolve("old") + "' dagsh help");
        Shell.Finished misspelt = dagsh.run("DAGSH_JAVA_OPTS=-Xmx8gb dagsh help");

        assertThat(old.out()).contains("needs Java 17", "is Java 8").hasLineCount(1);
        assertThat(misspelt.out()).contains("cannot start", "-Xmx8gb").hasLineCount(1);
        assertThat(List.of(old.status(), misspelt.status())).containsOnly(2);
    }

    @Test
    void aClosedPipeEndsItQuietly() throws Exception {
        assertThat(dagsh.run("yes edges 2>/dev/null | dagsh | head -1; echo ${PIPESTATUS[1]}")
                        .ok())
                .isEqualTo("no edges\n0\n");
    }

    @Test
    void aFullDiskIsAnError() throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        Shell.Finished finished = dagsh.run("dagsh --version >/dev/full");
        assertThat(finished.status()).isEqualTo(2);
        assertThat(finished.out()).startsWith("error: cannot write the output").hasLineCount(1);
    }

    @Test
    void runningOutOfMemoryIsOneLine() throws Exception {
        Shell.Finished finished = dagsh.run("(yes | tr -d '\\n') 2>/dev/null | DAGSH_JAVA_OPTS=-Xmx32m dagsh");
        assertThat(finished.status()).as(finished.out()).isEqualTo(2);
        assertThat(finished.out()).startsWith("error: out of memory").hasLineCount(1);
    }

    @Test
    void answersEachLineOfAPipeBeforeTheNextAndEndsOnASignal() throws Exception {
        Process process = dagsh.bash("exec dagsh").start();
        try {
            process.getOutputStream().write("edges\n".getBytes(UTF_8));
            process.getOutputStream().flush();
            assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("no edges");
            process.toHandle().destroy();
            assertThat(process.waitFor()).isEqualTo(128 + 15);
        } finally {
            process.destroyForcibly();
        }
    }
}
