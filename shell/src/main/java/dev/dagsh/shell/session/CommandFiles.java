package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.definition.CommandTable;
import dev.dagsh.simulator.format.files.WholeFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The files that the running commands read and will write. No file may be both, or be written twice. */
final class CommandFiles {
    /** Those of one command, and of all that it runs in turn. */
    private record Claims(Set<Path> read, List<Path> outputs, List<String> failures) {}

    private final CommandTable commands;
    /** The innermost first. */
    private final Deque<Claims> running = new ArrayDeque<>();

    private final Deque<Path> loading = new ArrayDeque<>();

    CommandFiles(CommandTable commands) {
        this.commands = commands;
    }

    /** Does work that has files of its own, as a command has. */
    <T> T forCommand(Supplier<T> work) {
        running.push(new Claims(new LinkedHashSet<>(), new ArrayList<>(), new ArrayList<>()));
        try {
            return work.get();
        } finally {
            running.pop();
        }
    }

    /** Runs a script, which is a source of each of its commands. */
    void whileLoading(Path script, Runnable work) {
        loading.push(script);
        try {
            work.run();
        } finally {
            loading.pop();
        }
    }

    void noteRead(Path file) {
        for (Claims claims : running) {
            if (isAmong(file, claims.outputs)) {
                throw readAndWritten(file);
            }
            claims.read.add(file);
        }
    }

    /**
     * See {@link Call#output}.
     *
     * @param sources what the command works on, beside the files that it has read
     */
    Output claim(Path file, FileKind kind, List<Path> sources) {
        if (isAmong(file, running.element().read) || isAmong(file, sources) || isAmong(file, loading)) {
            throw readAndWritten(file);
        }
        return claimEvenASource(file, kind);
    }

    Output claimEvenASource(Path file, FileKind kind) {
        WholeFile.requireWritable(file);
        FileKind present = FileKind.of(file, commands);
        if (present != FileKind.OTHER && present != kind) {
            throw new BadInputException(file + ": is " + present.words()
                    + ", which this output would replace; name another file, or delete it first");
        }
        if (running.stream().anyMatch(claims -> isAmong(file, claims.outputs))) {
            throw new BadInputException(
                    file + ": is named for two outputs, and one would replace the other; name another file");
        }
        running.element().outputs.add(file);
        return new Output(file, this);
    }

    /** Keeps a failure to write until the command's result has been printed. */
    void noteFailure(BadInputException failure) {
        failures().add(String.valueOf(failure.getMessage()));
    }

    List<String> failures() {
        return running.element().failures;
    }

    private static boolean isAmong(Path file, Collection<Path> others) {
        return others.stream().anyMatch(other -> WholeFile.isSame(file, other));
    }

    private static BadInputException readAndWritten(Path file) {
        return new BadInputException(
                file + ": is a source of this command, and its output would replace it; name another file");
    }
}
