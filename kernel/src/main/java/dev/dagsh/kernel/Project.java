package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.CacheKey;
import dev.dagsh.kernel.decide.Decision;
import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.expand.Switches;
import dev.dagsh.kernel.imports.Folders;
import dev.dagsh.kernel.imports.Modules;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.PythonFile;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.work.Jobs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Quadrants kernels of some Python files, and the modules that they import. The files are read, never run. */
public final class Project {
    /** The most characters that a file may have. */
    public static final int MAX_LENGTH = Modules.MAX_LENGTH;

    private static final int MOST_LISTED = 8;

    /** What is kept of a kernel's cases, whose programs may be large. */
    private record Decided(KernelReport report, boolean allSeen, Set<String> arrays) {}

    private final Modules modules;
    private final List<String> names = new ArrayList<>();
    private final Set<PythonFile> files = new LinkedHashSet<>();
    private final List<BadInputException> skipped = new ArrayList<>();

    /**
     * @param searchPath the folders to import from, besides a file's own package
     * @param reader gives the text of a file, or throws a {@link BadInputException} that names it; any thread may call
     *     it, one at a time
     */
    public Project(List<Path> searchPath, Function<Path, String> reader) {
        this.modules = new Modules(searchPath, reader);
    }

    /** Adds text that is in no file. */
    public Project add(String name, String text) {
        names.add(name);
        files.add(Modules.parse(name, text));
        return this;
    }

    /** Adds a file, or all the Python under a folder, which imports may then start from. */
    public Project add(Path path) {
        names.add(path.normalize().toString().isEmpty() ? "." : path.normalize().toString());
        if (Files.isDirectory(path)) {
            modules.searchAlso(path);
        }
        for (Path file : Files.isDirectory(path) ? Folders.pythonFiles(path, skipped::add) : List.of(path)) {
            try {
                Optional.ofNullable(modules.openIfKernels(file)).ifPresent(files::add);
            } catch (BadInputException damage) {
                if (!Files.exists(file)) {
                    throw damage;
                }
                skipped.add(damage);
            }
        }
        return this;
    }

    /** For each file that could not be read, where and why. */
    public List<String> skipped() {
        return skipped.stream().map(Throwable::getMessage).toList();
    }

    /** Decides each kernel, file by file and in source order. Refuses a project that has none. */
    public List<KernelReport> split(SplitOptions options) {
        List<Definition> chosen = choose(options.kernel());
        SameBuffers same = new SameBuffers(options.same());
        Switches switches = new Switches(options.definitions());
        Project old = options.against();
        Set<String> cache = old == null ? Set.of() : old.cacheKeys(options.guard(), same, switches);
        List<Decided> decided = each(chosen, kernel -> decide(kernel, options, same, switches, cache));
        if (decided.stream().allMatch(Decided::allSeen)) {
            Set<String> arrays = new LinkedHashSet<>();
            decided.forEach(kernel -> arrays.addAll(kernel.arrays));
            options.same().forEach(group -> requireArrays(group, arrays));
        }
        List<KernelReport> reports = decided.stream().map(Decided::report).toList();
        options.definitions().keySet().forEach(name -> requireSetting(name, switches, reports));
        return reports;
    }

    private Decided decide(
            Definition kernel, SplitOptions options, SameBuffers same, Switches switches, Set<String> cache) {
        Predicate<Decision> needsBodies = decision -> options.accesses()
                || !options.same().isEmpty()
                || (decision.splits() && (options.verify() || options.against() != null));
        List<Cases.Case> cases = new Cases(kernel, modules, options.guard(), same, needsBodies).under(switches);
        Set<String> arrays = new LinkedHashSet<>();
        boolean allSeen = true;
        for (Cases.Case each : cases) {
            Program program = each.program();
            allSeen &= program != null && program.unseen().isEmpty();
            if (program != null && !options.same().isEmpty()) {
                program.arrays().forEach(array -> addNames(array, arrays));
            }
        }
        return new Decided(new Reporter(kernel, options, same, cache).report(cases), allSeen, arrays);
    }

    /** Kernels share only the parsed files, so all cores can work. */
    private static <T> List<T> each(List<Definition> kernels, Function<Definition, T> work) {
        List<T> results = new ArrayList<>();
        Jobs.inOrder(kernels, Runtime.getRuntime().availableProcessors(), work, results::add);
        return results;
    }

    private List<Definition> kernels() {
        List<Definition> kernels =
                files.stream().flatMap(file -> file.kernels().stream()).toList();
        if (kernels.isEmpty()) {
            throw skipped.isEmpty() ? refusal("no function is decorated with @qd.kernel") : skipped.get(0);
        }
        return kernels;
    }

    private List<Definition> choose(@Nullable String name) {
        List<Definition> chosen = kernels().stream()
                .filter(kernel -> name == null || kernel.name().equals(name))
                .toList();
        if (name != null && chosen.isEmpty()) {
            throw unknown(
                    "kernel",
                    name,
                    kernels().stream().map(Definition::name).distinct().toList());
        }
        return chosen;
    }

    private static void addNames(Root array, Set<String> names) {
        for (Root root = array; root != null; root = root.parent()) {
            names.add(root.name());
        }
    }

    /** A misspelt name would join nothing, and pass a split that is wrong. */
    private void requireArrays(List<String> group, Set<String> arrays) {
        for (String name : group) {
            if (!arrays.contains(name)) {
                throw unknown("array", name, arrays);
            }
        }
    }

    /** A setting may be one that only code which was not needed reads, so it is enough that some file has the word. */
    private void requireSetting(String name, Switches switches, List<KernelReport> reports) {
        Pattern word = Pattern.compile("\\b" + Pattern.quote(name.substring(name.lastIndexOf('.') + 1)) + "\\b");
        if (!switches.hasUsed(name)
                && Stream.concat(files.stream(), modules.files().stream())
                        .noneMatch(file -> word.matcher(file.source().text()).find())) {
            List<String> open = reports.stream()
                    .flatMap(report -> report.cases().stream())
                    .flatMap(outcome -> outcome.settings().keySet().stream())
                    .distinct()
                    .toList();
            throw unknown("setting", name, open);
        }
    }

    private BadInputException unknown(String what, String name, Collection<String> known) {
        String hint = Spelling.suggest(name, known);
        if (hint.isEmpty() && !known.isEmpty() && known.size() <= MOST_LISTED) {
            hint = "; use one of " + String.join(", ", known);
        }
        return refusal("there is no " + what + " '" + name + "'" + hint);
    }

    private BadInputException refusal(String cause) {
        return new BadInputException(cause).at(names.size() == 1 ? names.get(0) : names.size() + " files and folders");
    }

    /** What compiling this project would have left in the cache. */
    private Set<String> cacheKeys(Guard guard, SameBuffers same, Switches switches) {
        Set<String> keys = new HashSet<>();
        each(kernels(), kernel -> cacheKeys(new Cases(kernel, modules, guard, same, Decision::splits).under(switches)))
                .forEach(keys::addAll);
        return keys;
    }

    private static List<String> cacheKeys(List<Cases.Case> cases) {
        List<String> keys = new ArrayList<>();
        for (Cases.Case each : cases) {
            Program program = each.program();
            if (program != null && each.decision().splits()) {
                keys.addAll(CacheKey.of(program, each.decision().pieces()));
            }
        }
        return keys;
    }
}
