package dev.dagsh.shell.repl;

import dev.dagsh.shell.js.JavaScript;
import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.session.ExitRequest;
import dev.dagsh.shell.session.Session;
import java.io.IOError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.EndOfFileException;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads, runs and answers until the user leaves. Nothing else that is typed ends it. */
public final class Repl {
    /** The words that belong to the prompt, and are no commands. */
    static final Map<String, String> OWN_WORDS =
            Map.of("js", "Switch to JavaScript, and back.", "exit", "Leave the prompt.", "quit", "Leave the prompt.");

    /** Pasted text can have one on any line. */
    private static final Pattern OWN_LINE = Pattern.compile("(?im)^\\h*+\\.?(js|exit|quit)\\h*+;?\\h*+$");

    /** Followed by code, the word runs that code and switches nothing. */
    private static final Pattern JS_LINE = Pattern.compile("(?is)\\s*js\\h+(\\S.*)");

    private static final int USUAL_COLUMNS = 80;
    private static final int USUAL_ROWS = 24;

    private final Session session;
    private final LineEditor commands;
    private final LineEditor javaScript;
    private boolean inJavaScript;

    private Repl(Session session, JavaScript engine, Terminal terminal, Map<String, String> environment) {
        this.session = session;
        Console console = session.console();
        session.enterPrompt(new Console(
                console.in(),
                true,
                Pager.around(sized(console.out(), terminal), session, terminal, environment),
                sized(console.err(), terminal)));
        terminal.handle(Terminal.Signal.INT, signal -> session.interrupt());
        Attributes attributes = terminal.getAttributes();
        attributes.setLocalFlag(Attributes.LocalFlag.ECHOCTL, false); // Or ^C would lead the next line printed.
        terminal.setAttributes(attributes);
        boolean colour = console.out().colour() || console.err().colour();
        HistoryFiles history = new HistoryFiles(environment, console);
        Language commandLanguage = new CommandLanguage(session);
        Language scriptLanguage = new JavaScriptLanguage(session, engine);
        commands = new LineEditor(terminal, commandLanguage, colour, history.open(commandLanguage));
        javaScript = new LineEditor(terminal, scriptLanguage, colour, history.open(scriptLanguage));
    }

    /** Runs the prompt on the process's own terminal, and gives the exit status. */
    public static int run(Session session, JavaScript engine) {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .encoding(StandardCharsets.UTF_8)
                .build()) {
            return run(session, engine, terminal, System.getenv());
        } catch (IOException | IOError e) {
            session.console().error("cannot use the terminal: " + e.getMessage());
            return Exit.BAD_INPUT.code();
        }
    }

    /** Keys come from the terminal, and answers go to the session's console. */
    public static int run(Session session, JavaScript engine, Terminal terminal, Map<String, String> environment) {
        Size reported = terminal.getSize();
        // JLine hides what is typed on a terminal of no columns, as in a container that was given no size.
        boolean unsized = reported.getColumns() == 0 || reported.getRows() == 0;
        if (unsized) {
            terminal.setSize(new Size(
                    reported.getColumns() > 0 ? reported.getColumns() : USUAL_COLUMNS,
                    reported.getRows() > 0 ? reported.getRows() : USUAL_ROWS));
        }
        try {
            return new Repl(session, engine, terminal, environment).loop();
        } finally {
            if (unsized) {
                terminal.setSize(reported);
            }
        }
    }

    static boolean hasOwnWord(String text) {
        return OWN_LINE.matcher(text).find();
    }

    private int loop() {
        session.console().note("help lists the commands. Tab completes, js switches to JavaScript, exit leaves.");
        while (true) {
            try {
                take(editor().read());
            } catch (UserInterruptException e) {
                Thread.interrupted();
                if (e.getPartialLine().isEmpty()) {
                    session.console().note("To leave, type exit or press Ctrl-D.");
                }
            } catch (CancellationException e) {
                Thread.interrupted(); // Ctrl-C came while JavaScript was starting, to judge the line.
            } catch (EndOfFileException e) {
                return Exit.OK.code();
            } catch (ExitRequest request) {
                return request.status();
            }
        }
    }

    private void take(String text) {
        int start = 0;
        for (Matcher own = OWN_LINE.matcher(text); own.find(); start = own.end()) {
            run(text.substring(start, own.start()));
            if (!own.group(1).equalsIgnoreCase("js")) {
                throw new ExitRequest(Exit.OK.code());
            }
            inJavaScript = !inJavaScript;
        }
        run(text.substring(start));
    }

    private void run(String text) {
        Matcher inline = JS_LINE.matcher(text);
        if (!inJavaScript && inline.matches()) {
            javaScript.language().run(inline.group(1));
        } else if (text.strip().equals("help")) {
            commands.language().run(text);
        } else if (!text.isBlank()) {
            editor().language().run(text);
        }
    }

    private LineEditor editor() {
        return inJavaScript ? javaScript : commands;
    }

    /** Follows the window as it is resized. A terminal that does not know its width keeps the channel's own. */
    private static Channel sized(Channel channel, Terminal terminal) {
        if (!channel.terminal()) {
            return channel;
        }
        return new Channel(channel.stream(), true, channel.colour(), () -> {
            int columns = terminal.getWidth();
            return columns > 0 ? columns : channel.columns().getAsInt();
        });
    }
}
