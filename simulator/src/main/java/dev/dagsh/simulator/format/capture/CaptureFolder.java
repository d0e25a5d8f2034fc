package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Finds the capture in a folder of a run's outputs. */
final class CaptureFolder {
    private static final String FILE_NAME = "deps.json";
    private static final int MAX_DEPTH = 8;
    private static final int MOST_LISTED = 12;

    private CaptureFolder() {}

    /** The folder's own {@code deps.json}, or else the only one below it. */
    static Path find(Path folder) {
        if (Files.isRegularFile(folder.resolve(FILE_NAME))) {
            return folder.resolve(FILE_NAME);
        }
        List<Path> found = search(folder);
        if (found.isEmpty()) {
            throw new BadInputException(folder + ": there is no deps.json in this folder or below it");
        }
        if (found.size() > 1) {
            String listed = found.stream()
                    .map(file -> String.valueOf(file.getParent()))
                    .sorted()
                    .limit(MOST_LISTED)
                    .collect(Collectors.joining(", "));
            String rest = found.size() > MOST_LISTED ? " and " + (found.size() - MOST_LISTED) + " more" : "";
            throw new BadInputException(folder + ": holds " + found.size() + " captures; name one: " + listed + rest);
        }
        return found.get(0);
    }

    private static List<Path> search(Path folder) {
        List<Path> found = new ArrayList<>();
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new CancellationException();
                    }
                    if (attributes.isRegularFile() && FILE_NAME.equalsIgnoreCase(String.valueOf(file.getFileName()))) {
                        found.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                    if (file.equals(folder)) {
                        throw e;
                    }
                    return FileVisitResult.CONTINUE; // A subfolder that is closed to us, or a loop of links.
                }
            });
        } catch (IOException e) {
            throw new BadInputException(folder + ": cannot list it: " + TextFiles.reason(e), e);
        }
        return found;
    }
}
