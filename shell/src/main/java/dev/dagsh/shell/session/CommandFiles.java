package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.files.WholeFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that one running command reads and will write. No file may be both, or be written twice. */
final class CommandFiles {
    private final @Nullable CommandFiles outer;
    private final Set<Path> read = new LinkedHashSet<>();
    private final List<Path> outputs = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();

    /** @param outer that of the command which runs this one, as {@code load} does, if any */
    CommandFiles(@Nullable CommandFiles outer) {
        this.outer = outer;
    }

    void noteRead(Path file) {
        for (CommandFiles files = this; files != null; files = files.outer) {
            if (isAmong(file, files.outputs)) {
                throw readAndWritten(file);
            }
            files.read.add(file);
        }
    }

    /** Refuses a file that the command has read, or that it was given to work on. */
    void requireUnread(Path file, Collection<Path> sources) {
        if (isAmong(file, read) || isAmong(file, sources)) {
            throw readAndWritten(file);
        }
    }

    void noteOutput(Path file) {
        for (CommandFiles files = this; files != null; files = files.outer) {
            if (isAmong(file, files.outputs)) {
                throw new BadInputException(
                        file + ": is named for two outputs, and one would replace the other; name another file");
            }
        }
        outputs.add(file);
    }

    /** Keeps a failure to write until the command's result has been printed. */
    void noteFailure(String message) {
        failures.add(message);
    }

    List<String> failures() {
        return failures;
    }

    private static boolean isAmong(Path file, Collection<Path> others) {
        return others.stream().anyMatch(other -> WholeFile.isSame(file, other));
    }

    private static BadInputException readAndWritten(Path file) {
        return new BadInputException(
                file + ": is a source of this command, and its output would replace it; name another file");
    }
}
