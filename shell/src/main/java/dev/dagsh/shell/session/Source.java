package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.simulator.format.capture.RankFolders;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A file, a folder or standard input, to be loaded. It is opened only once, so that it can be a pipe. */
public final class Source implements AutoCloseable {
    private static final int HEAD_LENGTH = 4096;

    private final @Nullable Path file;
    private final Path outerFolder;
    private final InputStream standardInput;
    private @Nullable BufferedReader reader;
    private @Nullable String head;

    Source(String operand, Path folder, InputStream standardInput) {
        this.file = operand.equals("-") ? null : Parameter.path(operand, folder);
        this.outerFolder = folder;
        this.standardInput = standardInput;
        if (file != null && Files.notExists(file) && !RankFolders.namesCapture(file)) {
            throw new BadInputException(file + ": no such file or folder" + suggestNeighbour(file));
        }
    }

    /** What messages call it. */
    public String name() {
        return file == null ? "<stdin>" : file.toString();
    }

    /** Null for standard input. */
    public @Nullable Path file() {
        return file;
    }

    public boolean isFolder() {
        return file != null && (Files.isDirectory(file) || RankFolders.namesCapture(file));
    }

    /** Whether its name ends in a dot and one of these, in any letter case. */
    public boolean hasExtension(String... extensions) {
        String name = name().toLowerCase(Locale.ROOT);
        return Arrays.stream(extensions).anyMatch(extension -> name.endsWith("." + extension));
    }

    /** Its first few thousand characters, by which to tell its kind; nothing for a folder. */
    public String head() {
        if (head == null) {
            head = isFolder() ? "" : readHead();
        }
        return head;
    }

    /** Its text, from the start. It can be read once, and need not be closed. */
    public Reader reader() {
        if (reader == null) {
            reader = new BufferedReader(file == null ? TextFiles.open(standardInput, name()) : TextFiles.open(file));
        }
        return reader;
    }

    public String text() {
        StringWriter text = new StringWriter();
        try {
            reader().transferTo(text);
        } catch (IOException e) {
            throw unreadable(e);
        }
        return text.toString();
    }

    /** As {@link #file}, but with a name for standard input too, which may be a file. */
    Path path() {
        return file == null ? Path.of("/dev/stdin") : file;
    }

    /** How a command given in the working directory names it. */
    String operand() {
        return file == null ? "-" : (name().startsWith("-") ? "./" : "") + name();
    }

    /** Where the paths in it start. A script that comes through a pipe has no folder of its own. */
    Path folder() {
        if (file == null || !Files.isRegularFile(file) || file.startsWith("/dev")) {
            return outerFolder;
        }
        return file.resolveSibling("");
    }

    @Override
    public void close() {
        try {
            if (reader != null && file != null) {
                reader.close();
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private String readHead() {
        try {
            Reader text = reader();
            text.mark(HEAD_LENGTH + 1);
            char[] start = new char[HEAD_LENGTH];
            int length = 0;
            for (int count = 0; count >= 0 && length < HEAD_LENGTH; length += Math.max(count, 0)) {
                count = text.read(start, length, HEAD_LENGTH - length);
            }
            text.reset();
            return new String(start, 0, length);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private BadInputException unreadable(IOException e) {
        return new BadInputException(name() + ": cannot read it: " + TextFiles.reason(e), e);
    }

    private static String suggestNeighbour(Path missing) {
        File folder = missing.toAbsolutePath().toFile().getParentFile();
        String[] names = folder == null ? null : folder.list();
        if (names == null) {
            return "";
        }
        Arrays.sort(names);
        return Spelling.suggest(String.valueOf(missing.getFileName()), List.of(names));
    }
}
