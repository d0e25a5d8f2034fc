package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of a run's outputs. Its files are found whatever the letter case of their names. */
public final class CaptureFolder {
    private static final String FILE_NAME = "deps.json";
    private static final int MAX_DEPTH = 8;
    private static final int MOST_LISTED = 12;

    /** What lies beside a capture that came from a stream. */
    static final CaptureFolder NONE = new CaptureFolder(List.of());

    private final List<Path> entries;

    private CaptureFolder(List<Path> entries) {
        this.entries = entries;
    }

    static CaptureFolder of(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            // Of two names that differ only in a number, the shorter has the smaller.
            return new CaptureFolder(entries.sorted(Comparator.comparing(
                                    CaptureFolder::nameOf,
                                    Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                            .thenComparing(Comparator.reverseOrder()))
                    .toList());
        } catch (IOException e) {
            throw new BadInputException(folder + ": cannot list it: " + TextFiles.reason(e), e);
        } catch (UncheckedIOException e) {
            throw new BadInputException(folder + ": cannot list it", e);
        }
    }

    /** The folder that a file lies in. A stream or a pipe lies in none. */
    static CaptureFolder holding(@Nullable Path file) {
        return file == null || !Files.isRegularFile(file)
                ? NONE
                : of(Objects.requireNonNullElse(file.getParent(), Path.of("")));
    }

    /** In lower case. */
    static String nameOf(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }

    /** The file with this name, which is given in lower case. If there are several, that spelling wins. */
    Optional<Path> file(String name) {
        return entries.stream()
                .filter(entry -> nameOf(entry).equals(name) && Files.isRegularFile(entry))
                .findFirst();
    }

    /** The files and folders whose names match, in lower case, in the order of the numbers in them. */
    List<Path> entries(Pattern name) {
        return entries.stream()
                .filter(entry -> name.matcher(nameOf(entry)).matches())
                .toList();
    }

    /** Whether there is a {@code deps.json} in the folder or below it. */
    public static boolean holdsCapture(Path folder) {
        return of(folder).file(FILE_NAME).isPresent() || !search(folder).isEmpty();
    }

    /** The folder's own {@code deps.json}, or else the only one below it. */
    static Path find(Path folder) {
        return of(folder).file(FILE_NAME).orElseGet(() -> findBelow(folder));
    }

    private static Path findBelow(Path folder) {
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

    /** Every {@code deps.json} below it. */
    static List<Path> search(Path folder) {
        List<Path> found = new ArrayList<>();
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new CancellationException();
                    }
                    if (attributes.isRegularFile() && nameOf(file).equals(FILE_NAME)) {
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
