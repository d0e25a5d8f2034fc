package dev.dagsh.kernel.imports;

import dev.dagsh.runtime.input.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lists the Python files of a project. */
public final class Folders {
    private Folders() {}

    /** Those at any depth, by name. Hidden folders, virtual environments and links to folders are left out. */
    public static List<Path> pythonFiles(Path folder, Consumer<BadInputException> unreadable) {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            unreadable.accept(new BadInputException(folder + ": cannot list this folder", e));
            return List.of();
        }
        List<Path> files = new ArrayList<>();
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            if (name.startsWith(".")) {
                continue;
            }
            if (name.endsWith(".py") && Files.isRegularFile(entry)) {
                files.add(entry);
            } else if (Files.isDirectory(entry)
                    && !Files.isSymbolicLink(entry)
                    && !Files.exists(entry.resolve("pyvenv.cfg"))) {
                files.addAll(pythonFiles(entry, unreadable));
            }
        }
        return files;
    }
}
