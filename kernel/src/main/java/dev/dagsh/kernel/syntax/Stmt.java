package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement as written. The span of one that has a body is its header. */
public sealed interface Stmt {
    Span span();

    /** The expressions that it holds itself. */
    default List<Expr> expressions() {
        return List.of();
    }

    /** The statements directly under it, in all of its branches. */
    default List<Stmt> body() {
        return List.of();
    }

    /** These statements and all those under them. */
    static List<Stmt> flattened(List<Stmt> block) {
        List<Stmt> all = new ArrayList<>(block);
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).body());
        }
        return all;
    }

    /** Every expression in these statements, at any depth. */
    static Stream<Expr> allExpressions(List<Stmt> block) {
        return flattened(block).stream()
                .flatMap(statement -> statement.expressions().stream())
                .flatMap(expr -> expr.flattened().stream());
    }

    /** {@code a = b = value}, or {@code a: type = value}. */
    record Assign(List<Expr> targets, @Nullable Expr type, Expr value, Span span) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return Stream.concat(targets.stream(), Stream.of(value)).toList();
        }
    }

    /** {@code a: type}. */
    record Declare(Expr target, Expr type, Span span) implements Stmt {}

    /** {@code target += value}; the operator is without its {@code =}. */
    record Augment(Expr target, String operator, Expr value, Span span) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return List.of(target, value);
        }
    }

    record Evaluate(Expr value, Span span) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return List.of(value);
        }
    }

    /** A condition, and perhaps a message. */
    record Assert(List<Expr> expressions, Span span) implements Stmt {}

    record Return(@Nullable Expr value, Span span) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return value == null ? List.of() : List.of(value);
        }
    }

    /** {@code pass}, {@code ...} or a docstring. */
    record Pass(Span span) implements Stmt {}

    /** {@code break} if it leaves the loop, else {@code continue}. */
    record Jump(boolean leaves, Span span) implements Stmt {}

    /** An {@code if} and each of its {@code elif}s is a branch. */
    record If(List<Branch> branches, List<Stmt> otherwise, Span span) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return branches.stream().map(Branch::condition).toList();
        }

        @Override
        public List<Stmt> body() {
            List<Stmt> all = new ArrayList<>();
            branches.forEach(branch -> all.addAll(branch.body));
            all.addAll(otherwise);
            return all;
        }
    }

    record Branch(Expr condition, List<Stmt> body, Span span) {}

    record While(Expr condition, List<Stmt> body, Span span) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return List.of(condition);
        }
    }

    record For(Expr target, Expr iterable, List<Stmt> body, Span span) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return List.of(iterable);
        }
    }

    record With(List<Expr> expressions, List<Stmt> body, Span span) implements Stmt {}

    /** Its span is its name, and {@code extent} is all of it. */
    record Def(
            String name,
            List<Expr> decorators,
            List<Parameter> parameters,
            @Nullable Expr returnType,
            List<Stmt> body,
            Span span,
            Span extent)
            implements Stmt {}

    record Parameter(
            String name,
            Takes takes,
            @Nullable Expr type,
            @Nullable Expr fallback) {}

    /** Which arguments a parameter takes: {@code x}, {@code *x}, one after a star, or {@code **x}. */
    enum Takes {
        ONE,
        OTHER_POSITIONS,
        KEYWORD,
        OTHER_KEYWORDS
    }

    record ClassDef(String name, List<Expr> bases, List<Stmt> body, Span span) implements Stmt {}

    /** Each name that it binds, with {@code *} for all of a module's. */
    record Import(Map<String, Binding.Imported> names, Span span) implements Stmt {}

    /** {@code global} or {@code nonlocal}. */
    record Outer(List<String> names, boolean global, Span span) implements Stmt {}

    /** One that no kernel may hold, such as {@code raise}, or one clause of a {@code try} or {@code match}. */
    record Other(String keyword, List<Expr> targets, List<Expr> expressions, List<Stmt> body, Span span)
            implements Stmt {}

    /** A line that is not Python. It costs only the kernels that reach it. */
    record Broken(UnsupportedException refusal, List<Stmt> body, Span span) implements Stmt {}
}
