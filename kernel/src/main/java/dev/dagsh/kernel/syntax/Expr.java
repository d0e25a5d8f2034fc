package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An expression as written. */
public sealed interface Expr {
    Span span();

    /** The expressions directly inside it. */
    default List<Expr> parts() {
        return List.of();
    }

    /** It and all the expressions inside it. This does not recurse, since {@code a.b.c...} may be of any length. */
    default List<Expr> flattened() {
        List<Expr> all = new ArrayList<>(List.of(this));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).parts());
        }
        return all;
    }

    /** The name that {@code a} or {@code a.b.c} starts with; null for any other expression. */
    default @Nullable Name firstOfDottedName() {
        Expr first = this;
        while (first instanceof Attribute attribute) {
            first = attribute.base();
        }
        return first instanceof Name name ? name : null;
    }

    private static List<Expr> join(Expr first, Collection<Expr> rest) {
        List<Expr> all = new ArrayList<>(List.of(first));
        all.addAll(rest);
        return all;
    }

    record Name(String id, Span span) implements Expr {}

    /** {@code True} and {@code False} are 1 and 0. */
    record Int(long value, Span span) implements Expr {}

    record Real(double value, Span span) implements Expr {}

    record None(Span span) implements Expr {}

    /** A string. The parts of an f-string are its expressions, and its text has a pair of braces for each. */
    record Text(String text, List<Expr> parts, Span span) implements Expr {}

    /** A list or tuple. */
    record Sequence(List<Expr> parts, Span span) implements Expr {}

    /** Keys and values in turn, or the items of a set. */
    record Braces(List<Expr> parts, Span span) implements Expr {}

    /** {@code from:to:step}, with {@code None} for what is left out. */
    record Slice(List<Expr> parts, Span span) implements Expr {}

    /** Binary operators applied from left to right. It is flat so that a long sum is not a deep tree. */
    record Chain(List<Expr> parts, List<String> operators, Span span) implements Expr {}

    /** Comparisons that share operands, as in {@code 0 <= i < n}; or one {@code in} or {@code not in}. */
    record Comparisons(List<Expr> parts, List<String> operators, Span span) implements Expr {}

    /** {@code a and b and c}, or the same with {@code or}. */
    record Logical(String operator, List<Expr> parts, Span span) implements Expr {}

    /** Python that means nothing in a kernel. {@code what} is a noun phrase such as "a lambda". */
    record Other(String what, List<Expr> parts, Span span) implements Expr {}

    record Unary(String operator, Expr operand, Span span) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(operand);
        }
    }

    /** {@code *items} or {@code **mapping}. */
    record Starred(Expr operand, Span span) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(operand);
        }
    }

    /** {@code target := value}, or {@code value as target}. */
    record Named(Expr target, Expr value, Span span) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(target, value);
        }
    }

    record Conditional(Expr condition, Expr then, Expr otherwise, Span span) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(condition, then, otherwise);
        }
    }

    record Subscript(Expr base, List<Expr> indices, Span span) implements Expr {
        @Override
        public List<Expr> parts() {
            return join(base, indices);
        }
    }

    record Attribute(Expr base, String name, Span span) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(base);
        }
    }

    record Call(Expr callee, List<Expr> arguments, Map<String, Expr> keywords, Span span) implements Expr {
        @Override
        public List<Expr> parts() {
            List<Expr> all = join(callee, arguments);
            all.addAll(keywords.values());
            return all;
        }

        /** The argument given at a position or under a keyword, or null. */
        public @Nullable Expr argument(int position, String keyword) {
            return position < arguments.size() ? arguments.get(position) : keywords.get(keyword);
        }
    }

    /** A list comprehension or a generator. */
    record Comprehension(Expr element, List<Clause> clauses, Span span) implements Expr {
        @Override
        public List<Expr> parts() {
            List<Expr> all = new ArrayList<>(List.of(element));
            clauses.forEach(clause -> all.addAll(join(clause.iterable, clause.conditions)));
            return all;
        }
    }

    /** {@code for target in iterable if condition...}. */
    record Clause(Expr target, Expr iterable, List<Expr> conditions) {}
}
