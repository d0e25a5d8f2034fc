package dev.dagsh.kernel.expand;

import static dev.dagsh.kernel.expand.Meaning.Nothing.NOTHING;

import dev.dagsh.kernel.imports.Modules;
import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Binding;
import dev.dagsh.kernel.syntax.PythonFile;
import dev.dagsh.kernel.syntax.Scope;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.runtime.input.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the names that a kernel takes from the functions and modules around it, each once. */
final class OuterNames {
    private static final Set<String> BUILTINS = Set.of(
            ("print range abs min max int float bool math len sum any all round pow divmod tuple list sorted reversed"
                            + " enumerate zip isinstance issubclass hasattr getattr callable type str object super")
                    .split(" "));
    /** Their functions run in Python while a kernel is compiled, so they bring it no loops. */
    private static final Set<String> LIBRARIES = Set.of(
            "qd math numpy scipy torch abc builtins collections dataclasses enum functools itertools operator os sys typing"
                    .split(" "));

    private record Key(Scope owner, String name) {}

    private final Expansion expansion;
    private final Modules modules;
    private final Map<Key, Meaning> resolved = new HashMap<>();
    private final Set<Key> resolving = new HashSet<>();
    private final Map<Object, Root> roots = new HashMap<>();
    private final Set<String> rootNames = new HashSet<>();
    private final Map<Root, String> causes = new HashMap<>();

    OuterNames(Expansion expansion, Modules modules) {
        this.expansion = expansion;
        this.modules = modules;
    }

    /** {@code qd} is Quadrants however it got there. */
    Meaning resolve(String name, Scope scope) {
        if (name.equals("qd")) {
            return new Meaning.Library(name);
        }
        Key key = new Key(scope.owner(name), name);
        Meaning meaning = resolved.get(key);
        if (meaning != null) {
            return meaning;
        }
        if (!resolving.add(key)) {
            return unknown(key, name, name + " is defined by itself, in a cycle");
        }
        try {
            meaning = explain(key);
        } finally {
            resolving.remove(key);
        }
        resolved.put(key, meaning);
        return meaning;
    }

    /** A name in a module, or else a module in a package. */
    Meaning member(Meaning.Namespace module, String name) {
        PythonFile file = null;
        String cause = "the package has no " + name;
        try {
            file = modules.file(module.location());
        } catch (BadInputException damage) {
            cause = "its file cannot be read: " + damage.getMessage();
        }
        boolean bound = file != null
                && !file.scope().bindings(name).isEmpty()
                && !resolving.contains(new Key(file.scope(), name));
        Path inner = bound ? null : modules.submodule(module.location(), name);
        if (inner != null) {
            return new Meaning.Namespace(inner);
        }
        return file != null ? resolve(name, file.scope()) : unknown(List.of(module, name), name, cause);
    }

    /** Something opaque. It is one root for each {@code identity}. */
    Meaning unknown(Object identity, String name, String cause) {
        Root root = roots.computeIfAbsent(identity, unused -> newRoot(Root.Kind.FIELD, name, "", ArrayType.UNDECLARED));
        causes.put(root, cause);
        return new Meaning.Opaque(root, null);
    }

    /** Why nothing is known of a root, as a clause. */
    String cause(Root root) {
        return causes.getOrDefault(root.origin(), "the source does not say what " + root.name() + " is");
    }

    private Meaning explain(Key key) {
        List<Binding> bindings = key.owner.bindings(key.name);
        if (bindings.isEmpty()) {
            return unbound(key);
        }
        List<Meaning> meanings = new ArrayList<>();
        StringBuilder declaration = new StringBuilder();
        for (Binding binding : bindings) {
            meanings.add(meaning(binding, key));
            if (binding instanceof Binding.Assigned assigned) {
                declaration.append('=').append(assigned.value().span().fingerprint());
            }
        }
        Meaning meaning = Declarations.agreed(meanings);
        if (Declarations.isList(meaning) && key.owner.file().changesInPlace(key.name)) {
            meaning = NOTHING;
        }
        return Declarations.named(
                meaning,
                declaration.toString(),
                (kind, type, declared) -> roots.computeIfAbsent(key, unused -> newRoot(kind, key.name, declared, type)),
                expansion);
    }

    private Meaning meaning(Binding binding, Key key) {
        if (binding instanceof Binding.Imported imported) {
            Span place = expansion.kernel().written().span();
            return expansion.budget().inExpression(place, () -> imported(imported, key));
        }
        if (binding instanceof Binding.Assigned assigned) {
            Meaning meaning = Declarations.assigned(assigned.value(), Frame.outer(expansion, assigned.scope()));
            // A function sets it through `global`, so its value depends on whether that has run.
            return meaning instanceof Meaning.Computed && !assigned.scope().equals(key.owner) ? NOTHING : meaning;
        }
        if (binding instanceof Binding.Defined defined) {
            return new Meaning.Func(defined.definition(), null);
        }
        if (binding instanceof Binding.Type type) {
            return new Meaning.ClassType(type.definition());
        }
        return binding instanceof Binding.Typed typed ? Declarations.typed(typed, expansion) : NOTHING;
    }

    private Meaning imported(Binding.Imported imported, Key key) {
        String path = imported.path();
        if (isLibrary(path)) {
            return Types.library(path);
        }
        Path location = modules.find(imported, key.owner.file());
        if (location == null) {
            String module = new Binding.Imported(imported.dots(), imported.module(), null).path();
            return unknown(path, key.name, "the module " + module + " is not found; --path can say where it is");
        }
        Meaning.Namespace module = new Meaning.Namespace(location);
        return imported.member() == null ? module : member(module, imported.member());
    }

    private Meaning unbound(Key key) {
        Key exporter = exporter(key.owner.file(), key.name, new HashSet<>());
        if (exporter != null) {
            return resolve(key.name, exporter.owner);
        }
        if (BUILTINS.contains(key.name)) {
            return Types.library(key.name);
        }
        List<String> starred =
                starImports(key.owner.file()).map(Binding.Imported::path).toList();
        return !starred.isEmpty() && starred.stream().allMatch(OuterNames::isLibrary)
                ? Types.library((starred.contains("qd") ? "qd" : starred.get(0)) + "." + key.name)
                : unknown(key, key.name, "nothing defines " + key.name);
    }

    /** The module that binds a name which a file gets through {@code import *}; the last such import wins. */
    private @Nullable Key exporter(PythonFile file, String name, Set<PythonFile> visited) {
        if (!visited.add(file) || visited.size() > UnsupportedException.MAX_NESTING * 10) {
            return null;
        }
        if (!file.scope().bindings(name).isEmpty()) {
            return new Key(file.scope(), name);
        }
        Key last = null;
        for (Binding.Imported star : starImports(file).toList()) {
            PythonFile other = readable(modules.find(star, file));
            Key found = other == null ? null : exporter(other, name, visited);
            last = found == null ? last : found;
        }
        return last;
    }

    private @Nullable PythonFile readable(@Nullable Path location) {
        try {
            return location == null ? null : modules.file(location);
        } catch (BadInputException exportsNothing) {
            return null;
        }
    }

    private static Stream<Binding.Imported> starImports(PythonFile file) {
        return file.scope().bindings("*").stream().map(Binding.Imported.class::cast);
    }

    private static boolean isLibrary(String path) {
        int dot = path.indexOf('.');
        return LIBRARIES.contains(dot < 0 ? path : path.substring(0, dot));
    }

    /** Two modules may each have a {@code grid}. The second is then {@code grid_2}. */
    private Root newRoot(Root.Kind kind, String name, String declaration, ArrayType type) {
        String free = name;
        for (int i = 2; !rootNames.add(free); i++) {
            free = name + "_" + i;
        }
        return Root.outer(kind, free, declaration, type);
    }
}
