package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.definition.CommandTable;
import dev.dagsh.shell.definition.Defines;
import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.definition.Request;
import dev.dagsh.shell.definition.Words;
import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.ClosedPipeException;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.workspace.Workspace;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs commands, from whichever way in. One thread uses it; any thread may {@link #interrupt} it. */
public final class Session {
    private static final int MOST_NESTED_LOADS = 64;

    /** What a script that is being loaded changes for the commands in it. */
    private record Level(
            Console console, Workspace workspace, Path folder, Tally tally, int depth, boolean inJavaScript) {
        Level with(Console newConsole, Tally newTally, boolean newInJavaScript) {
            return new Level(newConsole, workspace, folder, newTally, depth, newInJavaScript);
        }
    }

    private final CommandTable commands;
    private final List<SourceKind> sourceKinds;
    private final Set<String> said = new HashSet<>();
    private final List<Runnable> interruptListeners = new CopyOnWriteArrayList<>();
    private final List<CompletableFuture<Void>> stopping = new ArrayList<>();
    private final CommandFiles files;
    private final Set<String> unnamed = new HashSet<>();
    private Defines defines = Defines.NONE;
    private Level level;
    private boolean interactive;
    private volatile @Nullable Thread worker;

    public Session(Console console, CommandTable commands, List<SourceKind> sourceKinds) {
        this.commands = commands;
        this.files = new CommandFiles(commands);
        this.sourceKinds = sourceKinds;
        this.level = new Level(console, new Workspace(), Path.of(""), new Tally(), 0, false);
    }

    public CommandTable commands() {
        return commands;
    }

    public Console console() {
        return level.console;
    }

    public Workspace workspace() {
        return level.workspace;
    }

    /** Where relative paths start: the folder of the script being run, or else the working directory. */
    public Path folder() {
        return level.folder;
    }

    /** From now on a person types the commands, and reads the answers on this console. */
    public void enterPrompt(Console console) {
        interactive = true;
        level = level.with(console, level.tally, false);
    }

    /** Whether the command being run was typed at the prompt, and not read from a script. */
    public boolean atPrompt() {
        return interactive && level.depth == 0 && !level.inJavaScript;
    }

    /** Runs one line typed at the prompt, and reports what goes wrong. */
    public int runLine(String line) {
        return attempt(() -> new TypedLine(this).run(line));
    }

    /** Does work that {@link #interrupt} can stop, reports what goes wrong, and gives the exit status. */
    public int attempt(Runnable work) {
        Tally tally = new Tally();
        level = level.with(level.console, tally, false);

        worker = Thread.currentThread();
        try {
            work.run();
            return tally.exit().code();
        } catch (ClosedPipeException e) {
            return tally.exit().code();
        } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
            return Failures.report(e, level.console);
        } finally {
            synchronized (this) {
                worker = null;
                // A listener that outlived this work would stop the next.
                stopping.forEach(CompletableFuture::join);
                stopping.clear();
                Thread.interrupted();
            }
        }
    }

    /** Stops the work in hand, as Ctrl-C does, and tells whether there was any. */
    public synchronized boolean interrupt() {
        Thread thread = worker;
        if (thread != null) {
            thread.interrupt();
            interruptListeners.forEach(listener -> stopping.add(CompletableFuture.runAsync(listener, Session::start)));
        }
        return thread != null;
    }

    private static void start(Runnable listener) {
        Thread thread = new Thread(listener, "interrupt");
        thread.setDaemon(true);
        thread.start();
    }

    /** For work that does not watch its thread's interrupt flag. The listener may block until that work has ended. */
    public void onInterrupt(Runnable listener) {
        interruptListeners.add(listener);
    }

    /**
     * Runs a command given as words, and prints its result. A leading {@code dagsh} is skipped, so that an
     * {@code again:} line can be pasted anywhere.
     *
     * @param place the script and line, or nothing
     */
    public void run(List<String> given, String place) {
        List<String> words = given.size() > 1 && given.get(0).equals("dagsh") ? given.subList(1, given.size()) : given;
        if (words.size() == 2 && words.get(1).matches("-h|--help") && commands.lookup(words) == null) {
            run(List.of("help", words.get(0)), place);
            return;
        }
        Definition definition = commands.find(words);
        List<String> rest = words.subList(definition.name().contains(" ") ? 2 : 1, words.size());
        if (Words.askForHelp(definition, rest)) {
            run(List.of("help", definition.name()), place);
            return;
        }
        Request request = Words.parse(definition, rest, folder());
        Result result = execute(request, place);
        if (result != Result.NONE) {
            console().out().print(result, request.json());
        }
    }

    /** Runs a command and gives its result. It is printed only if the caller will never get it. */
    public Result execute(Request request, String place) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        return files.forCommand(() -> judged(request, workspace().transaction(() -> {
            if (request.definition().usage().builds()) {
                workspace().countAsChange();
            }
            return ((Action) request.command()).run(Call.of(this, request, place));
        })));
    }

    private Result judged(Request request, Result result) {
        Verdict verdict = result.verdict();
        if (verdict != null) {
            workspace().setLastVerdict(verdict);
            level.tally.add(verdict);
        }
        boolean interrupted = verdict != null && verdict.exit() == Exit.INTERRUPTED;
        if (interrupted || !files.failures().isEmpty()) {
            console().out().print(result, request.json());
            throw interrupted
                    ? new CancellationException()
                    : new BadInputException(String.join("; ", files.failures()));
        }
        return result;
    }

    CommandFiles files() {
        return files;
    }

    /** Does work whose results go to this stream, as into a pipe. */
    void printTo(OutputStream stream, Runnable work) {
        Console console = new Console(
                console().in(),
                console().inIsTerminal(),
                Channel.plain(stream),
                console().err());
        within(level.with(console, level.tally, level.inJavaScript), () -> {
            work.run();
            return stream;
        });
    }

    /** Records an {@code expect}. One that is met accepts the last verdict; one that is not makes the status 1. */
    public void recordExpectation(boolean met) {
        level.tally.expectation(met);
    }

    /** Whether JavaScript gave the command, so that what it finds is a value and leaves the exit status alone. */
    public boolean resultsAreValues() {
        return level.inJavaScript;
    }

    /** Runs JavaScript: see {@link #resultsAreValues}. */
    public <T extends @Nullable Object> T asJavaScript(Supplier<T> work) {
        return within(level.with(level.console, new Tally(), true), work);
    }

    /** Loads a source into the workspace. Its output is printed as if its commands had been given here. */
    public void load(String name, List<String> args, Defines more) {
        defining(more, () -> load(name, args, level.console, level.workspace, level.tally));
    }

    /** What a script that is loaded now finds in {@code defines}. */
    public Defines defines() {
        return defines;
    }

    /** Tells of a script's text, so that a define which no script names can be pointed out. */
    public void noteScript(String text) {
        unnamed.removeIf(text::contains);
    }

    /** The scripts that a script loads in turn get the defines too. */
    private void defining(Defines more, Runnable load) {
        Defines outer = defines;
        defines = outer.with(more);
        unnamed.addAll(more.values().keySet());
        try {
            load.run();
            more.values().keySet().stream()
                    .filter(unnamed::contains)
                    .forEach(name -> warnOnce("no script names defines." + name + ", so it may have no effect"));
        } finally {
            unnamed.removeAll(more.values().keySet());
            defines = outer;
        }
    }

    /** A file that a command reads by itself, or standard input for {@code -}. */
    public Source source(Path file) {
        return source(file.toString(), Path.of(""));
    }

    /** Keeps the running commands from writing over a file that a script has read. */
    public void noteRead(Path file) {
        files.noteRead(file);
    }

    /** Loads a SOURCE operand into a workspace of its own. Its output goes to standard error. */
    Workspace open(String name, Defines more) {
        Workspace own = new Workspace();
        Tally tally = new Tally();
        defining(more, () -> load(name, List.of(), level.console.aside(), own, tally));
        if (tally.missedAnExpectation()) {
            recordExpectation(false);
        }
        return own;
    }

    /** Prints a warning, unless this session has printed the same one before. */
    public void warnOnce(String message) {
        warnOnce(message, message);
    }

    /** Prints a warning, unless this session has printed one on the same topic before. */
    void warnOnce(String topic, String message) {
        if (said.add(topic)) {
            console().warning(message);
        }
    }

    /** Prints a warning even if it has been printed before, and keeps {@link #warnOnce} from repeating it. */
    void warnAnew(String message) {
        said.remove(message);
        warnOnce(message);
    }

    private void load(String name, List<String> args, Console console, Workspace workspace, Tally tally) {
        if (level.depth == MOST_NESTED_LOADS) {
            throw new BadInputException(
                    "more than " + MOST_NESTED_LOADS + " levels of load, the limit; does " + name + " load itself?");
        }
        try (Source source = source(name, folder())) {
            SourceKind kind = sourceKinds.stream()
                    .filter(candidate -> candidate.accepts(source))
                    .findFirst()
                    .orElseThrow();
            boolean whole = workspace.isPristine() && args.isEmpty();
            within(new Level(console, workspace, source.folder(), tally, level.depth + 1, level.inJavaScript), () -> {
                files.whileLoading(source.path(), () -> kind.load(this, source, args));
                return source;
            });
            workspace.addSource(source.path());
            if (whole) {
                workspace.setOrigin(source.operand(), defines);
            }
        }
    }

    private Source source(String name, Path folder) {
        if (interactive && name.equals("-")) {
            throw new BadInputException("standard input is the prompt's, so - is no source here; name a file");
        }
        Source source = new Source(name, folder, console().in());
        noteRead(source.path());
        return source;
    }

    private <T extends @Nullable Object> T within(Level inner, Supplier<T> work) {
        Level outer = level;
        level = inner;
        try {
            return work.get();
        } finally {
            level = outer;
        }
    }
}
