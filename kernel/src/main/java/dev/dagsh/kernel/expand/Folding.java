package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.value.EvaluationException;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds expressions, computing those that are constant.
 *
 * <p>A literal list is a Python list, which {@code +} joins and {@code *} repeats. A constant vector is such a list
 * inside {@link Operation#VECTOR}.
 */
final class Folding {
    private Folding() {}

    static @Nullable Value constant(Node node) {
        Node inner = node instanceof Node.Apply apply && apply.operation().is(Operation.VECTOR)
                ? apply.operands().get(0)
                : node;
        return inner instanceof Node.Literal literal ? literal.value() : null;
    }

    static @Nullable Value constant(Meaning meaning) {
        return meaning instanceof Meaning.Computed computed ? constant(computed.node()) : null;
    }

    /** The operands with one operator between each two. */
    static Node join(Operator operator, List<Node> operands) {
        Node folded = operands.get(0);
        for (int i = 1; folded != null && i < operands.size(); i++) {
            folded = combine(folded, operator, operands.get(i));
        }
        return folded != null ? folded : new Node.Chain(operands, Collections.nCopies(operands.size() - 1, operator));
    }

    /** The items of a Python list or tuple, or null if it is something else. */
    static @Nullable List<Node> items(Node node) {
        if (node instanceof Node.Literal literal && literal.value() instanceof Value.Items list) {
            return list.items().stream().<Node>map(Node.Literal::new).toList();
        }
        return node instanceof Node.Apply apply && apply.operation().is(Operation.LIST) ? apply.operands() : null;
    }

    static Node vector(Value value) {
        Node literal = new Node.Literal(value);
        return value instanceof Value.Items ? new Node.Apply(Operation.VECTOR, List.of(literal)) : literal;
    }

    static Node apply(Operation operation, List<Node> operands) {
        Value result = compute(operation, operands);
        if (result == null) {
            return new Node.Apply(operation, operands);
        }
        boolean listOperation = Stream.of(Operation.LIST, Operation.REPEAT, Operation.ITEM, Operation.SELECT)
                .anyMatch(operation::is);
        if (listOperation && operands.stream().allMatch(Node.Literal.class::isInstance)) {
            return new Node.Literal(result);
        }
        return operation.is(Operation.LIST) ? new Node.Apply(operation, operands) : vector(result);
    }

    /** {@code left operator right} as one node, or null if it must be left to run time. */
    static @Nullable Node combine(Node left, Operator operator, Node right) {
        List<Node> leftItems = items(left);
        List<Node> rightItems = items(right);
        if (operator == Operator.ADD && leftItems != null && rightItems != null) {
            return apply(Operation.LIST, Node.concat(leftItems, rightItems));
        }
        if (operator == Operator.MULTIPLY && leftItems != null && constant(right) instanceof Value.Int) {
            return apply(Operation.REPEAT, List.of(left, right));
        }
        if (operator == Operator.MULTIPLY && rightItems != null && constant(left) instanceof Value.Int) {
            return apply(Operation.REPEAT, List.of(right, left));
        }
        if (operator.isComparison()
                && left instanceof Node.Literal a
                && right instanceof Node.Literal b
                && (leftItems != null || rightItems != null)) {
            // Python compares whole lists, where Quadrants would compare vectors item by item.
            boolean ordered = operator != Operator.EQUAL && operator != Operator.UNEQUAL;
            return ordered ? null : new Node.Literal(Value.of(a.equals(b) == (operator == Operator.EQUAL)));
        }
        Value result = constant(left) == null ? null : compute(Operation.binary(operator), List.of(left, right));
        return result == null ? null : vector(result);
    }

    private static @Nullable Value compute(Operation operation, List<Node> operands) {
        List<Value> values = new ArrayList<>();
        for (Node operand : operands) {
            Value value = constant(operand);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        try {
            return operation.apply(values);
        } catch (EvaluationException notNow) {
            // The analysis does not need the value, and --verify will say why there is none.
            return null;
        }
    }
}
