package dev.dagsh.kernel.syntax;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function as written. */
public final class Definition {
    private static final Pattern COMPONENTS = Pattern.compile("[xyzw]{1,4}");

    private final Stmt.Def written;
    private final Set<String> decorators;
    private final Scope outer;
    private final Scope locals;
    private final @Nullable ClassDefinition owner;
    private @Nullable Set<String> objects;
    private @Nullable Set<String> vectors;

    Definition(Stmt.Def written, Set<String> decorators, Scope outer, @Nullable ClassDefinition owner) {
        this.written = written;
        this.decorators = decorators;
        this.outer = outer;
        this.locals = new Scope(outer.file(), outer);
        this.owner = owner;
    }

    public Stmt.Def written() {
        return written;
    }

    public String name() {
        return written.name();
    }

    /** Where its outer names come from. */
    public Scope scope() {
        return outer;
    }

    /** The class that it is a method of, or null. */
    public @Nullable ClassDefinition owner() {
        return owner;
    }

    /** Whether it has a decorator of this dotted path, such as {@code qd.kernel}. */
    public boolean is(String decorator) {
        return decorators.contains(decorator);
    }

    /** Whether Quadrants inlines it. */
    public boolean isFunc() {
        return is("qd.func") || is("qd.pyfunc");
    }

    public boolean isProperty() {
        return is("property") || is("functools.cached_property");
    }

    /** The name of the parameter that takes the instance, or null if there is none. */
    public @Nullable String self() {
        return owner == null
                        || is("staticmethod")
                        || is("classmethod")
                        || written.parameters().isEmpty()
                ? null
                : written.parameters().get(0).name();
    }

    /** Whether it is a method with no code, which is there for a subclass to fill in. */
    public boolean isHook() {
        return owner != null && written.body().stream().allMatch(Stmt.Pass.class::isInstance);
    }

    /** What it returns, if a {@code return} is all that it does but for checks; else null. */
    public @Nullable Expr soleResult() {
        List<Stmt> acts = written.body().stream()
                .filter(statement -> !(statement instanceof Stmt.Pass || statement instanceof Stmt.Assert))
                .toList();
        return acts.size() == 1 && acts.get(0) instanceof Stmt.Return only ? only.value() : null;
    }

    /** Whether a parameter or local is given a value in more than one place. */
    public boolean reassigns(String name) {
        return locals.bindings(name).size() > 1;
    }

    /** Whether a name is indexed, dotted or called, as a number is not. */
    public synchronized boolean usesAsObject(String name) {
        if (objects == null) {
            objects = basesOf(Stmt.allExpressions(written.body())
                    .filter(expr -> !isComponent(expr) || expr instanceof Expr.Subscript));
        }
        return objects.contains(name) && !setsComponents(name);
    }

    /** Whether a component of a name is assigned, as in {@code v[0] = 1} or {@code v.x += 1}. */
    private boolean setsComponents(String name) {
        if (vectors == null) {
            vectors = basesOf(Stmt.flattened(written.body()).stream()
                    .filter(statement -> statement instanceof Stmt.Assign || statement instanceof Stmt.Augment)
                    .map(statement -> statement.expressions().get(0))
                    .filter(Definition::isComponent));
        }
        return vectors.contains(name);
    }

    Scope locals() {
        return locals;
    }

    private static boolean isComponent(Expr expr) {
        return expr instanceof Expr.Subscript subscript
                ? subscript.indices().stream().allMatch(Expr.Int.class::isInstance)
                : expr instanceof Expr.Attribute attribute
                        && COMPONENTS.matcher(attribute.name()).matches();
    }

    /** The names that these expressions index, call or take an attribute of. */
    private static Set<String> basesOf(Stream<Expr> exprs) {
        return exprs.filter(expr ->
                        expr instanceof Expr.Subscript || expr instanceof Expr.Attribute || expr instanceof Expr.Call)
                .flatMap(expr -> expr.parts().get(0) instanceof Expr.Name base ? Stream.of(base.id()) : Stream.empty())
                .collect(Collectors.toSet());
    }
}
