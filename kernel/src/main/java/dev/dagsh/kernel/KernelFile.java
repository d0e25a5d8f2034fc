package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.CacheKey;
import dev.dagsh.kernel.decide.Decision;
import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.expand.Expansion;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Outline;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The Quadrants kernels of a Python file. The file is read, never run. */
public final class KernelFile {
    /** The most characters that a file may have. */
    public static final int MAX_LENGTH = 16 << 20;

    private static final int MOST_LISTED = 8;

    private final Source source;
    private final List<Definition> kernels;

    /** Refuses text that has no kernel, or is too damaged to tell where its statements end. */
    public KernelFile(String name, String text) {
        if (text.length() > MAX_LENGTH) {
            throw new BadInputException("the file is past the limit of 16 MiB of Python").at(name);
        }
        source = new Source(name, text);
        kernels = Outline.kernels(source);
        if (kernels.isEmpty()) {
            throw new BadInputException("no function is decorated with @qd.kernel").at(name);
        }
    }

    /** Decides each kernel, in source order. */
    public List<KernelReport> split(SplitOptions options) {
        List<Definition> chosen = choose(options.kernel());
        SameBuffers same = new SameBuffers(options.same());
        Set<String> cache =
                options.against() == null ? Set.of() : options.against().cacheKeys(options.guard(), same);
        Reporter reporter = new Reporter(source, options, same, cache);
        List<KernelReport> reports = new ArrayList<>();
        Set<String> arrays = new LinkedHashSet<>();
        boolean allRead = true;
        for (Definition kernel : chosen) {
            try {
                Program program = Expansion.expand(source, kernel);
                arrays.addAll(program.arrayNames());
                reports.add(reporter.decided(kernel.name(), program));
            } catch (UnsupportedException refusal) {
                allRead = false;
                reports.add(reporter.unsupported(kernel.name(), refusal));
            }
        }
        if (allRead) {
            options.same().forEach(group -> requireArrays(group, arrays));
        }
        return reports;
    }

    private List<Definition> choose(@Nullable String name) {
        List<Definition> chosen = kernels.stream()
                .filter(kernel -> name == null || kernel.name().equals(name))
                .toList();
        if (name != null && chosen.isEmpty()) {
            throw unknown(
                    "kernel",
                    name,
                    kernels.stream().map(Definition::name).distinct().toList());
        }
        return chosen;
    }

    /** A misspelt name would join nothing, and pass a split that is wrong. */
    private void requireArrays(List<String> names, Set<String> arrays) {
        for (String name : names) {
            if (!arrays.contains(name)) {
                throw unknown("array", name, arrays);
            }
        }
    }

    private BadInputException unknown(String what, String name, Collection<String> known) {
        String hint = Spelling.suggest(name, known);
        if (hint.isEmpty() && !known.isEmpty() && known.size() <= MOST_LISTED) {
            hint = "; use one of " + String.join(", ", known);
        }
        return new BadInputException("there is no " + what + " '" + name + "'" + hint).at(source.name());
    }

    /** What compiling this file would have left in the cache. */
    private Set<String> cacheKeys(Guard guard, SameBuffers same) {
        Set<String> keys = new HashSet<>();
        for (Definition kernel : kernels) {
            keys.addAll(cacheKeys(kernel, guard, same));
        }
        return keys;
    }

    private List<String> cacheKeys(Definition kernel, Guard guard, SameBuffers same) {
        try {
            Program program = Expansion.expand(source, kernel);
            Decision decision = Decision.of(source, program, guard, same);
            return decision.objection() == null ? CacheKey.of(program, decision.pieces()) : List.of();
        } catch (UnsupportedException cachesNothing) {
            return List.of();
        }
    }
}
