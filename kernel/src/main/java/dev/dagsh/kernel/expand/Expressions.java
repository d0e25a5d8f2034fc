package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Expands expressions. */
final class Expressions {
    private Expressions() {}

    static Meaning meaning(Expr expr, Frame frame) {
        frame.budget().spendTerms(1, expr.span());
        if (expr instanceof Expr.Name name) {
            return frame.expansion().definitions().override(expr, named(name, frame), frame);
        }
        if (expr instanceof Expr.Int integer) {
            return Meaning.of(new Value.Int(integer.value()));
        }
        if (expr instanceof Expr.Real real) {
            return Meaning.of(new Value.Real(real.value()));
        }
        try {
            frame.budget().enterExpression(expr.span());
            return compound(expr, frame);
        } finally {
            frame.budget().leaveExpression();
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

    /** The items of a list or the arguments of a call, with those after a star spread out where they are known. */
    static List<Meaning> spread(List<Expr> exprs, Frame frame) {
        List<Meaning> items = new ArrayList<>();
        for (Expr expr : exprs) {
            if (expr instanceof Expr.Starred starred) {
                Meaning all = meaning(starred.operand(), frame);
                List<Meaning> known = Iterables.items(all, expr.span(), frame);
                items.addAll(known != null ? known : List.of(Iterables.several(all, expr.span(), frame)));
            } else {
                items.add(meaning(expr, frame));
            }
        }
        return items;
    }

    static Node value(Meaning meaning, Span span, Frame frame) {
        if (meaning instanceof Meaning.Computed computed) {
            Value constant = Folding.constant(computed.node());
            frame.budget().spendTerms(constant == null ? 0 : constant.size() - 1, span);
            return computed.node();
        }
        if (meaning instanceof Meaning.Opaque opaque) {
            return Nodes.unknown(opaque.root().name(), opaque.root().key());
        }
        if (meaning instanceof Meaning.Array array) {
            if (!frame.isCompileTime()) {
                throw UnsupportedException.at(span, "is an array, and needs an index");
            }
            return new Node.Literal(new Value.Symbol(array.root().name()));
        }
        if (meaning instanceof Meaning.Shape shape) {
            Root array = shape.array();
            return array.type().extents() == null
                    ? Nodes.unknown(array.name() + ".shape", array.key() + ".shape")
                    : Folding.apply(Operation.LIST, Accesses.extents(array, 1));
        }
        if (meaning instanceof Meaning.Tuple || meaning instanceof Meaning.Either) {
            List<Node> parts = new ArrayList<>();
            for (Meaning part : meaning.parts()) {
                frame.budget().spendTerms(1, span);
                parts.add(value(part, span, frame));
            }
            return meaning instanceof Meaning.Either either
                    ? Folding.apply(Operation.SELECT, Node.concat(List.of(either.condition()), parts))
                    : Folding.apply(Operation.LIST, parts);
        }
        return asValue(meaning, span);
    }

    /** A list, as a value if all its items are. */
    static Meaning list(List<Meaning> items, Span span, Frame frame) {
        Meaning tuple = new Meaning.Tuple(items);
        if (items.stream().allMatch(Meaning.Computed.class::isInstance)) {
            return new Meaning.Computed(value(tuple, span, frame));
        }
        frame.budget().spendCopy(tuple, span);
        return tuple;
    }

    /** Ranges, types and functions can be handed on and compared, which is pure. */
    private static Node asValue(Meaning meaning, Span span) {
        if (meaning instanceof Meaning.Nothing) {
            throw UnsupportedException.at(span, "has no value");
        }
        if (meaning instanceof Meaning.Box box) {
            return Nodes.unevaluated(
                    "range",
                    box.ranges().stream()
                            .flatMap(range -> range.bounds().stream())
                            .toList());
        }
        if (meaning instanceof Meaning.Type type && type.exact()) {
            return new Node.Literal(new Value.Symbol(type.type().toString()));
        }
        String name = meaning instanceof Meaning.Library library ? library.path() : span.code();
        return Nodes.unknown(name, name);
    }

    private static Meaning named(Expr.Name name, Frame frame) {
        Meaning meaning = frame.lookUp(name);
        frame.budget().spendCopy(meaning, name.span());
        // A message about a local should point at this use of it, not at its first assignment.
        if (meaning instanceof Meaning.Computed computed
                && computed.node() instanceof Node.Read read
                && read.pointer().root().isLocal()
                && !read.isVolatile()) {
            Pointer local = read.pointer();
            return Accesses.read(new Pointer(local.root(), List.of(), local.components(), name.span()));
        }
        return meaning;
    }

    private static Meaning compound(Expr expr, Frame frame) {
        if (expr instanceof Expr.Attribute attribute) {
            Meaning meaning =
                    Accesses.attribute(meaning(attribute.base(), frame), attribute.name(), expr.span(), frame);
            return frame.expansion().definitions().override(expr, meaning, frame);
        }
        if (expr instanceof Expr.Subscript subscript) {
            return Accesses.subscript(subscript, frame);
        }
        if (expr instanceof Expr.Call call) {
            return Calls.expand(call, true, frame);
        }
        if (expr instanceof Expr.Conditional choice) {
            return Choices.conditional(choice, frame);
        }
        if (expr instanceof Expr.Sequence) {
            return list(spread(expr.parts(), frame), expr.span(), frame);
        }
        if (expr instanceof Expr.Comprehension comprehension) {
            return Comprehensions.expand(comprehension, frame);
        }
        return new Meaning.Computed(operation(expr, frame));
    }

    private static Node operation(Expr expr, Frame frame) {
        if (expr instanceof Expr.Chain chain) {
            return chain(chain, frame);
        }
        if (expr instanceof Expr.Logical logical) {
            return Choices.logical(logical, frame);
        }
        if (expr instanceof Expr.Comparisons comparisons) {
            return comparisons(comparisons.operators(), values(expr.parts(), frame));
        }
        if (expr instanceof Expr.Unary unary) {
            return Folding.apply(Operation.unary(unary.operator()), List.of(value(unary.operand(), frame)));
        }
        if (expr instanceof Expr.None) {
            return new Node.Literal(Value.Symbol.NONE);
        }
        if (expr instanceof Expr.Text text) {
            return text.parts().isEmpty()
                    ? new Node.Literal(Value.Symbol.ofString(text.text()))
                    : Nodes.unevaluated("f'" + text.text() + "'", values(text.parts(), frame));
        }
        if (expr instanceof Expr.Named named) {
            frame.emit(
                    Assignments.assignment(List.of(named.target()), value(named.value(), frame), expr.span(), frame));
            return value(named.target(), frame);
        }
        if (expr instanceof Expr.Other other && !other.parts().isEmpty()) {
            throw UnsupportedException.feature(expr.span(), other.what());
        }
        String what = expr instanceof Expr.Slice
                ? "slice"
                : expr.parts().isEmpty() ? expr.span().code() : expr instanceof Expr.Starred ? "*" : "{}";
        return Nodes.unevaluated(what, values(expr.parts(), frame));
    }

    private static Node comparisons(List<String> operators, List<Node> operands) {
        if (operators.stream().noneMatch(operator -> operator.endsWith("in"))) {
            return Folding.apply(
                    Operation.comparisons(operators.stream().map(Operator::of).toList()), operands);
        }
        List<Node> choices = operators.size() == 1 ? Folding.items(operands.get(1)) : null;
        if (choices == null || choices.isEmpty() || !Nodes.isStatic(operands.get(0))) {
            return Nodes.unevaluated(String.join(" ", operators), operands);
        }
        List<Node> tests = new ArrayList<>();
        for (Node choice : choices) {
            tests.add(Folding.join(Operator.EQUAL, List.of(operands.get(0), choice)));
        }
        Node any = Folding.join(Operator.OR, tests);
        return operators.get(0).equals("in") ? any : Folding.apply(Operation.NOT, List.of(any));
    }

    /** Folds as much of the left end as is constant. */
    private static Node chain(Expr.Chain chain, Frame frame) {
        Node first = value(chain.parts().get(0), frame);
        List<Node> operands = new ArrayList<>(List.of(first));
        List<Operator> operators = new ArrayList<>();
        if (first instanceof Node.Chain inner && !Nodes.isLogical(inner)) {
            operands = new ArrayList<>(inner.operands());
            operators.addAll(inner.operators());
        }
        for (int i = 0; i < chain.operators().size(); i++) {
            Operator operator = Operator.of(chain.operators().get(i));
            Node right = value(chain.parts().get(i + 1), frame);
            Node combined = operators.isEmpty() ? Folding.combine(operands.get(0), operator, right) : null;
            if (combined == null) {
                operators.add(operator);
                operands.add(right);
            } else {
                frame.budget().spendCopy(new Meaning.Computed(combined), chain.span());
                operands.set(0, combined);
            }
        }
        return operators.isEmpty() ? operands.get(0) : new Node.Chain(operands, operators);
    }
}
