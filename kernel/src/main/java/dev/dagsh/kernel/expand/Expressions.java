package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Expands expressions. */
final class Expressions {
    private Expressions() {}

    static Meaning meaning(Expr expr, Frame frame) {
        frame.budget().spendTerms(1, expr.span());
        if (expr instanceof Expr.Name name) {
            return named(name, frame);
        }
        if (expr instanceof Expr.Int integer) {
            return new Meaning.Computed(Node.of(integer.value()));
        }
        if (expr instanceof Expr.Real real) {
            return new Meaning.Computed(new Node.Literal(new Value.Real(real.value())));
        }
        return frame.budget().inExpression(expr.span(), () -> compound(expr, frame));
    }

    /** For code that need not be in the language: {@code Nothing} if it is not. */
    static Meaning attempt(Supplier<Meaning> expansion) {
        try {
            return expansion.get();
        } catch (UnsupportedException refusal) {
            if (refusal.isLimit()) {
                throw refusal;
            }
            return new Meaning.Nothing();
        }
    }

    static Node value(Expr expr, Frame frame) {
        return value(meaning(expr, frame), expr.span(), frame);
    }

    static List<Node> values(List<Expr> exprs, Frame frame) {
        List<Node> nodes = new ArrayList<>();
        for (Expr expr : exprs) {
            nodes.add(value(expr, frame));
        }
        return nodes;
    }

    static Node value(Meaning meaning, Span span, Frame frame) {
        if (meaning instanceof Meaning.Computed computed) {
            Value constant = Folding.constant(computed.node());
            frame.budget().spendTerms(constant == null ? 0 : constant.size() - 1, span);
            return computed.node();
        }
        if (meaning instanceof Meaning.Opaque opaque) {
            return new Node.Input(opaque.name(), opaque.key(), ElementType.I32, false);
        }
        if (meaning instanceof Meaning.Shape shape) {
            return Folding.apply(Operation.LIST, Accesses.extents(shape.array(), 1));
        }
        if (meaning instanceof Meaning.Library) {
            throw frame.refusal(span, "is not supported");
        }
        throw frame.refusal(
                span, meaning instanceof Meaning.Array ? "is an array, and needs an index" : "has no value");
    }

    private static Meaning named(Expr.Name name, Frame frame) {
        Meaning meaning = frame.lookUp(name);
        if (!(meaning instanceof Meaning.Computed computed)) {
            return meaning;
        }
        frame.budget().spendCopy(computed.node(), name.span());
        // A message about a local should point at this use of it, not at its first assignment.
        if (computed.node() instanceof Node.Read read && read.pointer().root().isLocal() && !read.isVolatile()) {
            Pointer local = read.pointer();
            return Accesses.read(new Pointer(local.root(), List.of(), local.components(), name.span()));
        }
        return meaning;
    }

    private static Meaning compound(Expr expr, Frame frame) {
        if (expr instanceof Expr.Attribute attribute) {
            return Accesses.attribute(meaning(attribute.base(), frame), attribute, frame);
        }
        if (expr instanceof Expr.Subscript subscript) {
            return Accesses.subscript(subscript, frame);
        }
        if (expr instanceof Expr.Call call) {
            return Calls.expand(call, frame);
        }
        return new Meaning.Computed(operation(expr, frame));
    }

    private static Node operation(Expr expr, Frame frame) {
        if (expr instanceof Expr.Chain chain) {
            return chain(chain, frame);
        }
        if (expr instanceof Expr.Comparisons comparisons) {
            List<Operator> operators =
                    comparisons.operators().stream().map(Operator::of).toList();
            return Folding.apply(Operation.comparisons(operators), values(comparisons.operands(), frame));
        }
        if (expr instanceof Expr.Unary unary) {
            return Folding.apply(Operation.unary(unary.operator()), List.of(value(unary.operand(), frame)));
        }
        if (expr instanceof Expr.Conditional choice) {
            List<Expr> parts = List.of(choice.condition(), choice.then(), choice.otherwise());
            return Folding.apply(Operation.SELECT, values(parts, frame));
        }
        if (expr instanceof Expr.Sequence sequence) {
            return Folding.apply(Operation.LIST, values(sequence.items(), frame));
        }
        throw UnsupportedException.feature(
                expr.span(), expr instanceof Expr.Text ? "a string outside print and assert" : "None outside an index");
    }

    /** Folds as much of the left end as is constant. */
    private static Node chain(Expr.Chain chain, Frame frame) {
        Node first = value(chain.operands().get(0), frame);
        List<Node> operands = new ArrayList<>(first instanceof Node.Chain ? first.operands() : List.of(first));
        List<Operator> operators = new ArrayList<>(first instanceof Node.Chain inner ? inner.operators() : List.of());
        for (int i = 0; i < chain.operators().size(); i++) {
            Operator operator = Operator.of(chain.operators().get(i));
            Node right = value(chain.operands().get(i + 1), frame);
            Node combined = operators.isEmpty() ? Folding.combine(operands.get(0), operator, right) : null;
            if (combined == null) {
                operators.add(operator);
                operands.add(right);
            } else {
                frame.budget().spendCopy(combined, chain.span());
                operands.set(0, combined);
            }
        }
        return operators.isEmpty() ? operands.get(0) : new Node.Chain(operands, operators);
    }
}
