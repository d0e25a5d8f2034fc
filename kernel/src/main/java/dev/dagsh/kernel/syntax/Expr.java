package dev.dagsh.kernel.syntax;

import java.util.List;
import java.util.Map;

/** An expression as written. */
public sealed interface Expr {
    Span span();

    record Name(String id, Span span) implements Expr {}

    /** {@code True} and {@code False} are 1 and 0. */
    record Int(long value, Span span) implements Expr {}

    record Real(double value, Span span) implements Expr {}

    record None(Span span) implements Expr {}

    /** A string. An f-string keeps its expressions in {@code fields}, and a pair of braces for each in the text. */
    record Text(String text, List<Expr> fields, Span span) implements Expr {}

    /** A list or tuple. */
    record Sequence(List<Expr> items, Span span) implements Expr {}

    record Unary(String operator, Expr operand, Span span) implements Expr {}

    /** Binary operators applied from left to right. It is flat so that a long sum is not a deep tree. */
    record Chain(List<Expr> operands, List<String> operators, Span span) implements Expr {}

    /** Two or more comparisons that share operands: {@code 0 <= i < n}. */
    record Comparisons(List<Expr> operands, List<String> operators, Span span) implements Expr {}

    record Conditional(Expr condition, Expr then, Expr otherwise, Span span) implements Expr {}

    record Subscript(Expr base, List<Expr> indices, Span span) implements Expr {}

    record Attribute(Expr base, String name, Span span) implements Expr {}

    record Call(Expr callee, List<Expr> arguments, Map<String, Expr> keywords, Span span) implements Expr {}
}
