package dev.dagsh.kernel.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as written. The span of one that has a body is its header. */
public sealed interface Stmt {
    Span span();

    /** {@code a = b = value}, or {@code a: type = value}. */
    record Assign(List<Expr> targets, @Nullable Expr type, Expr value, Span span) implements Stmt {}

    /** {@code target += value}; the operator is without its {@code =}. */
    record Augment(Expr target, String operator, Expr value, Span span) implements Stmt {}

    record Evaluate(Expr value, Span span) implements Stmt {}

    record Assert(Expr condition, @Nullable Expr message, Span span) implements Stmt {}

    record Return(@Nullable Expr value, Span span) implements Stmt {}

    record Pass(Span span) implements Stmt {}

    /** {@code break} if it leaves the loop, else {@code continue}. */
    record Jump(boolean leaves, Span span) implements Stmt {}

    /** An {@code if} and each of its {@code elif}s is a branch. */
    record If(List<Branch> branches, List<Stmt> otherwise, Span span) implements Stmt {}

    record Branch(Expr condition, List<Stmt> body, Span span) {}

    record While(Expr condition, List<Stmt> body, Span span) implements Stmt {}

    record For(Expr target, Expr iterable, List<Stmt> body, Span span) implements Stmt {}
}
