package dev.dagsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.command.Commands;
import dev.dagsh.shell.js.JavaScript;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.repl.Repl;
import dev.dagsh.shell.session.CaptureSource;
import dev.dagsh.shell.session.CommandScript;
import dev.dagsh.shell.session.DumpSource;
import dev.dagsh.shell.session.Session;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** The whole shell on a given console: picks the way in from the command line. */
public final class Dagsh {
    private final JavaScript javaScript = new JavaScript();
    private final Session session;

    public Dagsh(Console console) {
        session = new Session(
                console,
                Commands.table(),
                List.of(new DumpSource(javaScript), new CaptureSource(), javaScript, new CommandScript()));
    }

    /** Does what the command line asks, and gives the exit status. */
    public int run(List<String> args) {
        if (args.isEmpty()) {
            return session.console().inIsTerminal()
                    ? Repl.run(session, javaScript)
                    : session.attempt(this::runStandardInput);
        }
        return session.attempt(() -> start(args.get(0), args.subList(1, args.size())));
    }

    /** As Ctrl-C, from any thread. Tells whether there was anything to stop. */
    public boolean interrupt() {
        return session.interrupt();
    }

    Session session() {
        return session;
    }

    JavaScript javaScript() {
        return javaScript;
    }

    private void runStandardInput() {
        CommandScript.run(session, "<stdin>", TextFiles.open(session.console().in(), "<stdin>"));
    }

    private void start(String first, List<String> rest) {
        switch (first) {
            case "-h", "--help" -> session.run(prepend("help", rest), "");
            case "-V", "--version" -> session.console().out().printData("dagsh " + version() + "\n");
            case "-c" -> {
                if (rest.size() != 1) {
                    throw new BadInputException("-c takes one argument: put the commands in quotes, with ; between");
                }
                CommandScript.run(session, "-c", new StringReader(rest.get(0)));
            }
            case "-e" -> {
                if (rest.isEmpty()) {
                    throw new BadInputException("-e needs JavaScript, in quotes");
                }
                javaScript.runInline(session, rest.get(0), rest.subList(1, rest.size()));
            }
            default -> runCommandOrScript(first, prepend(first, rest));
        }
    }

    /** A shebang line has the system start dagsh with a script's path and no command. */
    private void runCommandOrScript(String first, List<String> words) {
        boolean command = session.commands().lookup(words) != null
                || !session.commands().group(first).isEmpty();
        if (!command && first.startsWith("-") && !first.equals("-")) {
            throw new BadInputException("the command comes before " + first + ", as in dagsh COMMAND [SOURCE] [options]"
                    + "; see dagsh --help");
        }
        boolean script = !command && (first.matches("-|.*[./].*") || new File(first).isFile());
        session.run(script ? prepend("run", words) : words, "");
    }

    private static List<String> prepend(String first, List<String> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    private static String version() {
        try (InputStream text = requireNonNull(Dagsh.class.getResourceAsStream("version.txt"))) {
            return new String(text.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
