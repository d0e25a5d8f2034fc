package dev.dagsh.kernel.imports;

import dev.dagsh.kernel.syntax.Binding;
import dev.dagsh.kernel.syntax.PythonFile;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.runtime.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Python files in reach, each read and parsed once, when first needed. A module is known by its location: its
 * folder if it is a package, and else its file without the {@code .py}. Threads may share it.
 */
public final class Modules {
    /** The most characters that a file may have. */
    public static final int MAX_LENGTH = 16 << 20;

    private static final String PACKAGE_FILE = "__init__.py";

    private record Sought(@Nullable Path folder, int dots, List<String> module) {}

    private final List<Path> searchPath;
    private final Function<Path, String> reader;
    private final Map<Path, PythonFile> parsed = new HashMap<>();
    private final Map<Path, BadInputException> damaged = new HashMap<>();
    private final Map<PythonFile, Path> folders = new HashMap<>();
    private final Map<Sought, Optional<Path>> found = new HashMap<>();
    private final Map<Path, Optional<Path>> sources = new HashMap<>();
    private boolean namesAreRelative = true;

    /** @param reader gives the text of a file, or throws a {@link BadInputException} that names it */
    public Modules(List<Path> searchPath, Function<Path, String> reader) {
        this.searchPath = new ArrayList<>(searchPath.stream().map(Modules::real).toList());
        this.reader = reader;
    }

    public synchronized void searchAlso(Path folder) {
        searchPath.add(real(folder));
    }

    /** Parses text that is in no folder, and so imports only from the search path. */
    public static PythonFile parse(String name, String text) {
        if (text.length() > MAX_LENGTH) {
            throw new BadInputException("the file is past the limit of 16 MiB of Python").at(name);
        }
        return PythonFile.parse(new Source(name, text));
    }

    /** Parses a file that the user named, unless it is plain from its text that it has no kernel. */
    public synchronized @Nullable PythonFile openIfKernels(Path file) {
        namesAreRelative = !file.isAbsolute();
        Path folder = real(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        Path identity = folder.resolve(file.getFileName());
        if (parsed.containsKey(identity)) {
            return parsed.get(identity);
        }
        String text = reader.apply(file);
        boolean mayHaveKernels = text.contains("kernel") || text.indexOf('\0') >= 0 || text.length() > MAX_LENGTH;
        return mayHaveKernels ? open(identity, file, () -> text) : null;
    }

    /** The file of a module; null for a package that has none. Throws a {@link BadInputException} if it is damaged. */
    public synchronized @Nullable PythonFile file(Path location) {
        Path file = sources.computeIfAbsent(location, Modules::source).orElse(null);
        if (file == null || parsed.containsKey(file)) {
            return parsed.get(file);
        }
        Path shown = namesAreRelative ? real(Path.of("")).relativize(file) : file;
        return open(file, shown, () -> reader.apply(shown));
    }

    /** The location of the module that an import names, or null if it is not in reach. */
    public synchronized @Nullable Path find(Binding.Imported imported, PythonFile from) {
        return found.computeIfAbsent(
                        new Sought(folders.get(from), imported.dots(), imported.module()),
                        sought -> starts(sought).stream()
                                .map(start -> start.resolve(String.join("/", sought.module)))
                                .filter(this::exists)
                                .min(Comparator.comparing(location -> !hasFile(location))))
                .orElse(null);
    }

    /** Those that have been parsed so far. */
    public synchronized Collection<PythonFile> files() {
        return List.copyOf(parsed.values());
    }

    public synchronized @Nullable Path submodule(Path location, String name) {
        return exists(location.resolve(name)) ? location.resolve(name) : null;
    }

    /** The folders that an import may start from, best first. */
    private List<Path> starts(Sought sought) {
        Path folder = sought.folder;
        if (sought.dots > 0) {
            for (int i = 1; i < sought.dots && folder != null; i++) {
                folder = folder.getParent();
            }
            return folder == null ? List.of() : List.of(folder);
        }
        List<Path> starts = new ArrayList<>();
        // A package names itself from any depth, even through folders that have no __init__.py.
        for (Path above = folder; above != null; above = above.getParent()) {
            if (above.endsWith(sought.module.get(0))) {
                starts.add(above.getParent());
            }
        }
        while (folder != null && Files.isRegularFile(folder.resolve(PACKAGE_FILE))) {
            folder = folder.getParent();
        }
        Stream.of(folder, sought.folder).filter(Objects::nonNull).forEach(starts::add);
        starts.addAll(searchPath);
        return starts;
    }

    private PythonFile open(Path identity, Path shown, Supplier<String> text) {
        if (damaged.containsKey(identity)) {
            throw damaged.get(identity);
        }
        PythonFile file = parsed.get(identity);
        if (file == null) {
            try {
                file = parse(shown.normalize().toString(), text.get());
            } catch (BadInputException damage) {
                damaged.put(identity, damage);
                throw damage;
            }
            parsed.put(identity, file);
            folders.put(file, identity.getParent());
        }
        return file;
    }

    private boolean exists(Path location) {
        return hasFile(location) || Files.isDirectory(location);
    }

    private boolean hasFile(Path location) {
        return sources.computeIfAbsent(location, Modules::source).isPresent();
    }

    private static Optional<Path> source(Path location) {
        return Stream.of(location.resolve(PACKAGE_FILE), location.resolveSibling(location.getFileName() + ".py"))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** One name for a folder, however it is reached. */
    private static Path real(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException absent) {
            return folder.toAbsolutePath().normalize();
        }
    }
}
