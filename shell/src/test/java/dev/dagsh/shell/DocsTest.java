package dev.dagsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.script.ScriptReader;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every {@code console} block of the README and docs/, and compares the output with what the page shows.
 *
 * <p>A {@code $} line runs from the root of the checkout: in this process if it is a plain call of dagsh, and else in
 * bash. {@code $ cat /tmp/NAME} makes that file from the lines shown, if it is not there yet. {@code /tmp/} stands for
 * a new folder for each page. {@code dagsh>} and {@code js>} lines share one workspace a block.
 */
final class DocsTest {
    private static final Pattern NEEDS_BASH = Pattern.compile("[|&;<>$*?`(){}~]");
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"$`]*\"");

    @TempDir
    static Path temporary;

    private Installation installation;
    private Path sandbox;
    private int status;

    static Stream<Path> pages() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("docs"))) {
            List<Path> docs = files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
            return Stream.concat(Stream.of(Path.of("README.md")).filter(Files::exists), docs.stream());
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    @Timeout(180)
    void everyExampleGivesTheOutputShown(Path page) throws Exception {
        sandbox = Files.createTempDirectory(temporary, "page").toRealPath();
        installation = new Installation(Files.createTempDirectory(temporary, "dagsh"));
        List<String> wrong = new ArrayList<>();
        for (Transcript block : Transcript.in(Files.readAllLines(page))) {
            boolean needsSamples = block.exchanges().stream()
                    .anyMatch(exchange -> exchange.input().contains("../shared"));
            if (needsSamples && !Files.isDirectory(Path.of("../shared"))) {
                break; // Later blocks may use what this one writes.
            }
            Shell.Prompt prompt = new Shell.Prompt();
            for (Transcript.Exchange exchange : block.exchanges()) {
                String output = output(exchange, prompt).replace(sandbox + "/", "/tmp/");
                if (!exchange.matches(output)) {
                    wrong.add("%s:%d: %s%nprints:%n%s".formatted(page, exchange.line(), exchange.input(), output));
                }
            }
        }
        assertThat(wrong).withFailMessage(() -> String.join("\n", wrong)).isEmpty();
    }

    @Test
    void outputThatDiffersIsNoticed() {
        Transcript.Exchange exchange = Transcript.in(List.of("```console", "$ x", "a ... c", "...", "z", "```"))
                .get(0)
                .exchanges()
                .get(0);
        assertThat(exchange.matches("a b c\nz\n")).isTrue();
        assertThat(exchange.matches("a b c\n1\n2\nz\n")).isTrue();
        assertThat(exchange.matches("a b d\nz\n")).isFalse();
        assertThat(exchange.matches("a b c\nz\nmore\n")).isFalse();
    }

    private String output(Transcript.Exchange exchange, Shell.Prompt prompt) throws Exception {
        String input = exchange.input().replace("/tmp/", sandbox + "/");
        if (exchange.prompt().equals("$")) {
            return commandLine(input.replaceAll("(?<![\\w./])\\./dagsh\\b", "dagsh"), exchange.shown());
        }
        if (input.equals("js") || input.isEmpty()) {
            return String.join("\n", exchange.shown()); // The switch of language belongs to the terminal's tests.
        }
        return exchange.prompt().equals("js>") ? prompt.evaluate(input) : prompt.type(input);
    }

    private String commandLine(String line, List<String> shown) throws Exception {
        if (line.equals("echo $?")) {
            return status + "\n";
        }
        if (line.matches("cat " + Pattern.quote(sandbox + "/") + "\\S+")) {
            Path file = Path.of(line.substring("cat ".length()));
            if (Files.notExists(file)) {
                Files.createDirectories(file.getParent());
                Files.writeString(file, String.join("\n", shown).replace("/tmp/", sandbox + "/") + "\n");
            }
            return Files.readString(file);
        }
        if (line.equals("dagsh")) {
            return String.join("\n", shown); // It opens the prompt session that follows.
        }
        boolean plain = line.startsWith("dagsh ")
                && !NEEDS_BASH.matcher(QUOTED.matcher(line).replaceAll("")).find();
        Shell.Finished finished = plain ? inProcess(line) : installation.run(line);
        status = finished.status();
        return finished.out();
    }

    private static Shell.Finished inProcess(String line) throws IOException {
        List<String> words = new ScriptReader(new BufferedReader(new StringReader(line)), "")
                .next()
                .words();
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        Console console =
                new Console(InputStream.nullInputStream(), false, Channel.plain(screen), Channel.plain(screen));
        int status = new Dagsh(console).run(words.subList(1, words.size()));
        return new Shell.Finished(status, screen.toString(UTF_8), "");
    }
}
