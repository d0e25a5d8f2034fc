package dev.dagsh.kernel.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records in one scope the names that its statements bind. */
final class Binder {
    private static final Binding UNKNOWN = new Binding.Unknown();
    private static final Set<String> LIST_CHANGES =
            Set.of("append", "extend", "insert", "pop", "remove", "clear", "reverse", "sort");

    private final Scope scope;
    /** What the functions defined here see, which is never a class. */
    private final Scope visible;

    private final @Nullable ClassDefinition inClass;
    private final @Nullable Definition inFunction;
    /** Few files have {@code :=}, and the others need no walk of their expressions. */
    private final boolean hasWalrus;

    private final Map<String, Scope> declaredOuter = new HashMap<>();

    private Binder(
            Scope scope,
            Scope visible,
            @Nullable ClassDefinition inClass,
            @Nullable Definition inFunction,
            boolean hasWalrus) {
        this.scope = scope;
        this.visible = visible;
        this.inClass = inClass;
        this.inFunction = inFunction;
        this.hasWalrus = hasWalrus;
    }

    static void bind(PythonFile file) {
        new Binder(file.scope(), file.scope(), null, null, file.source().text().contains(":="))
                .block(file.statements());
    }

    private void block(List<Stmt> statements) {
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Def def) {
                function(def);
            } else if (statement instanceof Stmt.ClassDef written) {
                ClassDefinition type = new ClassDefinition(written, scope, visible);
                bind(written.name(), new Binding.Type(type));
                new Binder(type.body(), visible, type, null, hasWalrus).block(written.body());
            } else {
                statement(statement);
                block(statement.body());
            }
        }
    }

    private void function(Stmt.Def def) {
        Set<String> decorators = def.decorators().stream().map(this::path).collect(Collectors.toSet());
        Definition function = new Definition(def, decorators, visible, inClass);
        if (function.is("qd.kernel")) {
            scope.file().kernels().add(function);
        }
        if (!function.is(def.name() + ".setter") && !function.is("typing.overload")) {
            bind(def.name(), new Binding.Defined(function));
        }
        def.parameters()
                .forEach(parameter ->
                        function.locals().bind(parameter.name(), new Binding.Typed(parameter.type(), visible)));
        new Binder(function.locals(), function.locals(), null, function, hasWalrus).block(def.body());
    }

    /** A decorator's dotted path, without its arguments and with its import followed. */
    private String path(Expr decorator) {
        Expr function = decorator instanceof Expr.Call call ? call.callee() : decorator;
        String written = function.span().fingerprint();
        Expr.Name first = function.firstOfDottedName();
        if (first == null || first.id().equals("qd")) {
            return written;
        }
        Scope owner = scope.owner(first.id());
        for (Binding binding : owner.bindings(first.id())) {
            if (binding instanceof Binding.Imported imported) {
                return imported.path() + written.substring(first.id().length());
            }
        }
        return written;
    }

    private void statement(Stmt statement) {
        if (statement instanceof Stmt.Assign assign) {
            for (Expr target : assign.targets()) {
                if (assign.type() != null && inClass != null) {
                    bind(target, new Binding.Typed(assign.type(), scope));
                } else {
                    assign(target, assign.value());
                }
            }
        } else if (statement instanceof Stmt.Declare declare && inClass != null) {
            bind(declare.target(), new Binding.Typed(declare.type(), scope));
        } else if (statement instanceof Stmt.Augment augment) {
            bind(augment.target(), UNKNOWN);
        } else if (statement instanceof Stmt.For loop) {
            bind(loop.target(), UNKNOWN);
        } else if (statement instanceof Stmt.Other other) {
            other.targets().forEach(target -> bind(target, UNKNOWN));
        } else if (statement instanceof Stmt.Import imports) {
            imports.names().forEach((name, imported) -> bind(name, imported));
        } else if (statement instanceof Stmt.Outer outer) {
            outer.names().forEach(name -> declaredOuter.put(name, scope.outer(name, outer.global())));
        } else if (statement instanceof Stmt.Evaluate evaluate
                && evaluate.value() instanceof Expr.Call call
                && call.callee() instanceof Expr.Attribute method
                && LIST_CHANGES.contains(method.name())) {
            changeInPlace(method.base());
        }
        if (hasWalrus || statement instanceof Stmt.With || statement instanceof Stmt.Other) {
            statement.expressions().forEach(this::namedInPassing);
        }
    }

    private void namedInPassing(Expr whole) {
        for (Expr expr : whole.flattened()) {
            if (expr instanceof Expr.Named named) {
                bind(named.target(), UNKNOWN);
            }
        }
    }

    private void assign(Expr target, Expr value) {
        if (!(target instanceof Expr.Sequence)) {
            bind(target, new Binding.Assigned(value, scope));
        } else if (Stream.concat(target.parts().stream(), value.parts().stream())
                .anyMatch(Expr.Starred.class::isInstance)) {
            bind(target, UNKNOWN);
        } else {
            for (int i = 0; i < target.parts().size(); i++) {
                boolean listed =
                        value instanceof Expr.Sequence && i < value.parts().size();
                Span span = value.span();
                assign(
                        target.parts().get(i),
                        listed
                                ? value.parts().get(i)
                                : new Expr.Subscript(value, List.of(new Expr.Int(i, span)), span));
            }
        }
    }

    /** Binds the names in a target or a pattern, and the attributes of {@code self}. */
    private void bind(Expr target, Binding binding) {
        if (target instanceof Expr.Name name) {
            bind(name.id(), binding);
        } else if (target instanceof Expr.Attribute attribute) {
            ClassDefinition owner = inFunction == null ? null : inFunction.owner();
            if (owner != null
                    && inFunction != null
                    && attribute.base() instanceof Expr.Name base
                    && base.id().equals(inFunction.self())) {
                owner.instance().bind(attribute.name(), binding);
            }
        } else if (target instanceof Expr.Subscript subscript) {
            changeInPlace(subscript.base());
        } else {
            List<Expr> parts = target.parts();
            parts.subList(target instanceof Expr.Call ? 1 : 0, parts.size()).forEach(part -> bind(part, UNKNOWN));
        }
    }

    private void bind(String name, Binding binding) {
        declaredOuter.getOrDefault(name, scope).bind(name, binding);
    }

    private void changeInPlace(Expr list) {
        if (list instanceof Expr.Name name) {
            scope.file().noteChangeInPlace(name.id());
        } else if (list instanceof Expr.Attribute attribute) {
            scope.file().noteChangeInPlace(attribute.name());
        }
    }
}
