package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.value.Operator;
import dev.dagsh.kernel.value.Value;
import java.util.List;

/**
 * An index as far as it is known before the kernel runs: a base plus an offset.
 *
 * @param base {@link #CONSTANT}, the key of an integer parameter, or {@link #UNKNOWN}
 */
record Index(String base, long offset) {
    static final String CONSTANT = "";
    static final String UNKNOWN = "?";

    private static final Index ANY = new Index(UNKNOWN, 0);

    static Index of(Node node) {
        List<Node> terms = node instanceof Node.Chain ? node.operands() : List.of(node);
        String base = CONSTANT;
        long offset = 0;
        for (int i = 0; i < terms.size(); i++) {
            Operator sign = i > 0 && node instanceof Node.Chain chain
                    ? chain.operators().get(i - 1)
                    : Operator.ADD;
            if (terms.get(i) instanceof Node.Literal literal
                    && literal.value() instanceof Value.Int constant
                    && (sign == Operator.ADD || sign == Operator.SUBTRACT)) {
                offset += sign == Operator.ADD ? constant.value() : -constant.value();
            } else if (terms.get(i) instanceof Node.Input input
                    && isInteger(input)
                    && sign == Operator.ADD
                    && base.equals(CONSTANT)) {
                base = input.key();
            } else {
                return ANY;
            }
        }
        return new Index(base, offset);
    }

    boolean isKnown() {
        return !base.equals(UNKNOWN);
    }

    /** Whether the two are provably equal or provably different. */
    boolean isComparableTo(Index other) {
        return isKnown() && base.equals(other.base);
    }

    /** A real parameter will not do: {@code x} and {@code x + 1} both truncate to 0 when it is -0.5. */
    private static boolean isInteger(Node.Input input) {
        return input.declared()
                && input.type().isInteger()
                && input.type().shape().isEmpty();
    }
}
