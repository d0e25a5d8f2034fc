package dev.dagsh.kernel.syntax;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a module, function or class binds. */
public final class Scope {
    private final @Nullable Scope parent;
    private final Map<String, Binding> bindings = new HashMap<>();

    Scope(@Nullable Scope parent) {
        this.parent = parent;
    }

    /** The nearest scope that binds a name, or the module if none does. */
    public Scope owner(String name) {
        Scope scope = this;
        while (scope.parent != null && !scope.bindings.containsKey(name)) {
            scope = scope.parent;
        }
        return scope;
    }

    /** Null if no scope in reach binds the name. {@code qd} is Quadrants however it got there. */
    public @Nullable Binding lookUp(String name) {
        return name.equals("qd")
                ? new Binding.Imported("qd")
                : owner(name).bindings.get(name);
    }

    void bind(String name, Binding binding) {
        bindings.merge(
                name,
                binding,
                (first, second) ->
                        first instanceof Binding.Imported && first.equals(second) ? first : new Binding.Unknown());
    }

    /** The scope whose name a {@code global} or {@code nonlocal} statement here refers to. */
    Scope outer(String name, boolean global) {
        Scope scope = parent == null ? this : parent.owner(name);
        while (global && scope.parent != null) {
            scope = scope.parent;
        }
        return scope;
    }
}
