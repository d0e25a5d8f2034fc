package dev.dagsh.shell.repl;

import dev.dagsh.shell.render.Console;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where typed lines are kept between runs: a file for each language. The prompt works without them. */
final class HistoryFiles {
    private final Console console;
    private @Nullable Path folder;

    HistoryFiles(Map<String, String> environment, Console console) {
        this.console = console;
        String chosen = environment.getOrDefault("DAGSH_HISTORY", "");
        String state = environment.getOrDefault("XDG_STATE_HOME", "");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        if (!chosen.isEmpty()) {
            folder = chosen.equals("off") ? null : Path.of(chosen);
        } else {
            folder = state.isEmpty() ? Path.of(home, ".local", "state", "dagsh") : Path.of(state, "dagsh");
        }
    }

    /** The language's file, which can be read and written; or null, after one warning, if there can be none. */
    @Nullable
    Path open(Language language) {
        if (folder == null) {
            return null;
        }
        Path file = folder.resolve("history." + language.name());
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
                if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
                }
            }
            Files.writeString(file, "", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            Files.readString(file); // JLine would fail on text that is not UTF-8, and with a stack trace.
            return file;
        } catch (IOException e) {
            console.warning("history is off, because of " + file + ": " + TextFiles.reason(e));
            folder = null;
            return null;
        }
    }
}
