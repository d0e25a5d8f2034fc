package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.value.EvaluationException;
import dev.dagsh.kernel.value.Operator;
import dev.dagsh.kernel.value.Value;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a static condition asks of a setting: whether it is true, or how it compares with a constant.
 *
 * @param subject the setting, as Python
 * @param operator null if its truth is asked
 */
record Question(String subject, @Nullable Operator operator, Value constant) {
    private static final Map<Operator, Operator> MIRRORED = Map.of(
            Operator.LESS, Operator.GREATER,
            Operator.GREATER, Operator.LESS,
            Operator.AT_MOST, Operator.AT_LEAST,
            Operator.AT_LEAST, Operator.AT_MOST);

    static Question of(Node condition) {
        if (condition instanceof Node.Chain chain) {
            int last = chain.operators().size() - 1;
            Operator operator = chain.operators().get(last);
            Node left = Nodes.prefix(chain, last);
            Node right = chain.operands().get(last + 1);
            if (operator.isComparison() && right instanceof Node.Literal literal) {
                return new Question(Nodes.text(left), operator, literal.value());
            }
            if (operator.isComparison() && left instanceof Node.Literal literal) {
                return new Question(Nodes.text(right), MIRRORED.getOrDefault(operator, operator), literal.value());
            }
        }
        return new Question(Nodes.text(condition), null, new Value.Int(0));
    }

    String text() {
        return operator == null ? subject : subject + " " + operator.symbol() + " " + constant;
    }

    /** The answers that agree with these others about the same subject. */
    Set<Boolean> possibleAnswers(Map<Question, Boolean> others) {
        return Stream.concat(Stream.of(this), others.keySet().stream())
                .flatMap(Question::witnesses)
                .filter(value -> others.entrySet().stream()
                        .allMatch(other -> other.getKey().holdsFor(value) == other.getValue()))
                .map(this::holdsFor)
                .collect(Collectors.toSet());
    }

    private boolean holdsFor(Value value) {
        try {
            return (operator == null ? value : operator.apply(value, constant)).isTrue();
        } catch (EvaluationException unordered) {
            return false;
        }
    }

    /** Values of the subject on each side of this question. Those of several questions meet every way to answer them. */
    private Stream<Value> witnesses() {
        Stream<Value> around = constant instanceof Value.Int || constant instanceof Value.Real
                ? Stream.of(constant.asDouble() - 0.5, constant.asDouble() + 0.5)
                        .map(Value.Real::new)
                : Stream.of(new Value.Int(0), new Value.Int(1));
        return Stream.concat(Stream.of(constant), around);
    }
}
