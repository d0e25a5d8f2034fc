package dev.dagsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.StringReader;
import java.util.List;

/** Runs dagsh inside the test's own process, from the root of the checkout. */
public final class Shell {
    private Shell() {}

    /** What a call of dagsh printed, and how it ended. */
    public record Finished(int status, String out, String err) {
        /** Standard output, once the status is seen to be 0. */
        public String ok() {
            assertThat(status).as("status; stderr: %s", err).isZero();
            return out;
        }

        /** The message, once the call is seen to be refused: status 2, and one line with no stack trace. */
        public String refusal() {
            assertThat(status).as("status; stderr: %s", err).isEqualTo(2);
            assertThat(err).startsWith("error: ").hasLineCount(1);
            return err.substring("error: ".length()).strip();
        }

        public JsonValue json() {
            assertThat(out).as("stdout; stderr: %s", err).hasLineCount(1);
            return JsonReader.read(new StringReader(out), "stdout", JsonReader::value);
        }
    }

    /** As {@code dagsh ARGS}. */
    public static Finished run(String... args) {
        return pipe("", args);
    }

    /** As {@code dagsh -c SCRIPT}. */
    public static Finished commands(String script) {
        return run("-c", script);
    }

    /** As {@code dagsh -e CODE}. */
    public static Finished js(String code) {
        return run("-e", code);
    }

    /** As {@code dagsh ARGS}, with this on standard input. */
    public static Finished pipe(String input, String... args) {
        return pipe(input.getBytes(UTF_8), args);
    }

    public static Finished pipe(byte[] input, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(new ByteArrayInputStream(input), false, Channel.plain(out), Channel.plain(err));
        int status = new Dagsh(console).run(List.of(args));
        return new Finished(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** A session at the prompt, without a terminal. Both streams go to one transcript, as on a screen. */
    public static final class Prompt {
        private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
        private final Console console;
        private final Dagsh dagsh;

        public Prompt() {
            this(Text.UNLIMITED);
        }

        /** With a limit on its width, the screen counts as a terminal. */
        public Prompt(int columns) {
            Channel channel = new Channel(screen, columns != Text.UNLIMITED, false, () -> columns);
            console = new Console(InputStream.nullInputStream(), true, channel, channel);
            dagsh = new Dagsh(console);
            dagsh.session().enterPrompt(console);
        }

        /** What the line prints. */
        public String type(String line) {
            screen.reset();
            dagsh.session().runLine(line);
            return screen.toString(UTF_8);
        }

        /** What the JavaScript prints, and then its value. */
        public String evaluate(String code) {
            screen.reset();
            dagsh.session().attempt(() -> {
                String value = dagsh.javaScript().evaluate(dagsh.session(), code);
                console.out().printData(value == null ? "" : value + "\n");
            });
            return screen.toString(UTF_8);
        }

        public boolean interrupt() {
            return dagsh.interrupt();
        }
    }
}
