package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that a module, function or class binds. */
public final class Scope {
    private final PythonFile file;
    private final @Nullable Scope parent;
    private final Map<String, List<Binding>> bindings = new LinkedHashMap<>();

    Scope(PythonFile file, @Nullable Scope parent) {
        this.file = file;
        this.parent = parent;
    }

    public PythonFile file() {
        return file;
    }

    /** The nearest scope that binds a name, or the module if none does. */
    public Scope owner(String name) {
        Scope scope = this;
        while (scope.parent != null && !scope.bindings.containsKey(name)) {
            scope = scope.parent;
        }
        return scope;
    }

    /** Each place that binds a name in this very scope. */
    public List<Binding> bindings(String name) {
        return bindings.getOrDefault(name, List.of());
    }

    public Set<String> names() {
        return bindings.keySet();
    }

    void bind(String name, Binding binding) {
        List<Binding> all = bindings.computeIfAbsent(name, unused -> new ArrayList<>(1));
        if (!(binding instanceof Binding.Imported) || !all.contains(binding)) {
            all.add(binding);
        }
    }

    /** The scope whose name a {@code global} or {@code nonlocal} statement here refers to. */
    Scope outer(String name, boolean global) {
        return global || parent == null ? file.scope() : parent.owner(name);
    }
}
