package dev.dagsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.repl.Repl;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;

/** The prompt on an 80-column terminal inside the test's process. Keys go through a real line discipline. */
public final class Screen implements AutoCloseable {
    public static final String CTRL_C = "\003";
    public static final String CTRL_D = "\004";
    public static final String UP = "\033OA";

    /** JLine turns bracketed paste on as it starts to read a line, after it has taken the terminal over. */
    private static final String READING = "\033[?2004h";

    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final LineDisciplineTerminal terminal = new LineDisciplineTerminal("test", "xterm", output, UTF_8);
    private final FutureTask<Integer> status;
    private int seen;

    public Screen(boolean colour, String history) throws IOException, InterruptedException {
        terminal.setSize(new Size(80, 50));
        Channel channel = new Channel(terminal.output(), true, colour, () -> 80);
        Dagsh dagsh = new Dagsh(new Console(InputStream.nullInputStream(), true, channel, channel));
        status = new FutureTask<>(
                () -> Repl.run(dagsh.session(), dagsh.javaScript(), terminal, Map.of("DAGSH_HISTORY", history)));
        Thread thread = new Thread(status, "prompt");
        thread.setDaemon(true);
        thread.start();
        await(READING);
    }

    public Screen press(String keys) throws IOException {
        terminal.processInputBytes(keys.getBytes(UTF_8));
        return this;
    }

    /** Types the keys and Enter, and gives all that is shown until the next prompt. */
    public String enter(String keys) throws IOException, InterruptedException {
        return press(keys + "\r").awaitPrompt();
    }

    public String awaitPrompt() throws InterruptedException {
        return await(READING);
    }

    /** Waits for the text, and gives what was shown since the last wait, without escape sequences. */
    public String await(String text) throws InterruptedException {
        long start = System.nanoTime();
        while (raw().indexOf(text, seen) < 0) {
            if (System.nanoTime() - start > PATIENCE_NANOS) {
                throw new AssertionError("never shown: " + text + "\n" + plain(raw()));
            }
            Thread.sleep(5);
        }
        int from = seen;
        seen = raw().indexOf(text, seen) + text.length();
        return plain(raw().substring(from, seen));
    }

    /** All that was sent to the terminal. */
    public String raw() {
        return output.toString(UTF_8);
    }

    public void resize(int columns) {
        terminal.setSize(new Size(columns, 50));
    }

    /** Waits for the prompt to end. */
    public int status() throws Exception {
        return status.get(PATIENCE_NANOS, TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }

    private static String plain(String raw) {
        return raw.replaceAll("\033(\\[[?\\d;]*[A-Za-z]|[=>]|\\(B)|\r", "");
    }
}
