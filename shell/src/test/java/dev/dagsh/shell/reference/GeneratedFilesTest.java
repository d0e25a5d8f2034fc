package dev.dagsh.shell.reference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the completions, the man pages and the command reference to the commands. With -Dregenerate, writes them. */
final class GeneratedFilesTest {
    private static final String HOW = "run: mvn -q -Dquick -Dregenerate -Dtest=GeneratedFilesTest test";
    private static final Map<Path, String> WANTED = new TreeMap<>();

    @BeforeAll
    static void generate() throws IOException {
        WANTED.put(Path.of("completions/dagsh.bash"), BashCompletion.text());
        WANTED.put(Path.of("completions/_dagsh"), ZshCompletion.text());
        WANTED.put(Path.of("completions/dagsh.fish"), FishCompletion.text());
        WANTED.put(Path.of("docs/commands.md"), CommandReference.text());
        WANTED.put(Path.of("man/man1/dagsh.1"), ManPages.overview());
        Entry.ALL.forEach(entry -> WANTED.put(Path.of("man/man1/dagsh-" + entry.slug() + ".1"), ManPages.page(entry)));
        if (Boolean.getBoolean("regenerate")) {
            for (Path page : manPages()) {
                Files.delete(page);
            }
            for (Map.Entry<Path, String> file : WANTED.entrySet()) {
                Files.createDirectories(file.getKey().getParent());
                Files.writeString(file.getKey(), file.getValue());
            }
        }
    }

    @Test
    void theCommittedFilesAreFresh() throws IOException {
        assertThat(manPages()).as(HOW).isSubsetOf(WANTED.keySet());
        WANTED.forEach((file, text) ->
                assertThat(file).as("%s is stale; %s", file, HOW).content(UTF_8).isEqualTo(text));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "dagsh swe|sweep",
                "dagsh map l|lookup list",
                "dagsh map lookup --ru|--run --runtime",
                "dagsh sweep a.dagsh --runtime h|hbg host",
                "dagsh sweep --runtime=t|tmr",
                "dagsh sweep --allow deadlock,live|deadlock,livelock",
                "dagsh sweep --vary early-d|early-dispatch=",
                "dagsh sweep --vary early-dispatch=on,of|on,off",
                "dagsh help swe|sweep"
            })
    void bashCompletes(String line, String words) throws Exception {
        String script =
                "source completions/dagsh.bash; COMP_LINE=$1; COMP_POINT=${#1}; _dagsh; echo \"${COMPREPLY[*]}\"";
        Process bash = new ProcessBuilder("bash", "-c", script, "bash", line)
                .redirectErrorStream(true)
                .start();
        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8)).isEqualTo(words + "\n");
    }

    private static List<Path> manPages() throws IOException {
        try (Stream<Path> pages = Files.list(Files.createDirectories(Path.of("man/man1")))) {
            return pages.toList();
        }
    }
}
