package dev.dagsh.shell.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.ClosedPipeException;
import dev.dagsh.shell.session.Child;
import dev.dagsh.shell.session.Session;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.jline.terminal.Terminal;
import org.jline.terminal.spi.TerminalExt;
import org.jline.utils.AttributedString;

/** The prompt's standard output. An answer that is taller than the window goes to the user's pager. */
final class Pager extends FilterOutputStream {
    private static final String LESS_OR_MORE = "if command -v less >/dev/null; then exec less; else exec more; fi";

    private static final int NOT_EXECUTABLE = 126;
    private static final int NOT_FOUND = 127;

    private final Session session;
    private final Terminal terminal;
    private final String command;

    private Pager(OutputStream screen, Session session, Terminal terminal, String command) {
        super(screen);
        this.session = session;
        this.terminal = terminal;
        this.command = command;
    }

    /** The same channel, paged unless it is no terminal, or {@code PAGER} is empty. */
    static Channel around(Channel channel, Session session, Terminal terminal, Map<String, String> environment) {
        // A pager takes the process's own terminal, so it is of no use to a prompt that runs on another.
        boolean usable = channel.terminal()
                && terminal instanceof TerminalExt own
                && own.getSystemStream() != null
                && !terminal.getType().startsWith(Terminal.TYPE_DUMB);
        String command = environment.getOrDefault("PAGER", LESS_OR_MORE);
        return usable && !command.isBlank()
                ? new Channel(
                        new Pager(channel.stream(), session, terminal, command),
                        true,
                        channel.colour(),
                        channel.columns())
                : channel;
    }

    /** An answer comes in one write. What a script prints is not held up. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!session.atPrompt() || fits(new String(bytes, offset, length, UTF_8)) || !paged(bytes, offset, length)) {
            out.write(bytes, offset, length);
        }
    }

    /** False if the shell could not run the pager. */
    private boolean paged(byte[] bytes, int offset, int length) {
        Child pager = new Child(command);
        try (pager) {
            pager.write(bytes, offset, length);
        } catch (ClosedPipeException leftEarly) {
            // The user has seen enough.
        }
        int status = pager.started().exitValue();
        return status != NOT_EXECUTABLE && status != NOT_FOUND;
    }

    private boolean fits(String text) {
        int columns = Math.max(1, terminal.getWidth());
        return text.lines()
                        .limit(terminal.getHeight())
                        .mapToInt(line ->
                                1 + Math.max(0, AttributedString.fromAnsi(line).columnLength() - 1) / columns)
                        .sum()
                < terminal.getHeight();
    }
}
