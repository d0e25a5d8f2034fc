package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.files.WholeFile;
import java.nio.file.Path;

/** A file that a command may write. {@link Call#output} gives one, and commands have no other way to write. */
public final class Output {
    private final Path file;
    private final CommandFiles files;

    Output(Path file, CommandFiles files) {
        this.file = file;
        this.files = files;
    }

    /** For a file that is the command's whole purpose. If it cannot be written, the command is refused. */
    public void write(WholeFile.Content content) {
        WholeFile.write(file, content);
    }

    /** For a file that comes with a result. If it cannot be written, the result is still printed, and then the error. */
    public void writeBesideResult(WholeFile.Content content) {
        try {
            write(content);
        } catch (BadInputException failure) {
            files.noteFailure(failure);
        }
    }
}
