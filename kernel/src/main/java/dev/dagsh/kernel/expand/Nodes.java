package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import java.util.List;
import java.util.stream.Collectors;

/** Questions about expanded expressions. */
final class Nodes {
    private Nodes() {}

    /** A function that is known only to be pure. */
    static Node unevaluated(String name, List<Node> operands) {
        return new Node.Apply(Operation.unevaluated(name), operands);
    }

    /** A scalar that is fixed when the kernel is compiled, but not by its source. */
    static Node unknown(String name, String key) {
        return new Node.Input(name, key, ElementType.I32, false);
    }

    /** Whether Python can compute it. What is indexed by constants may be a list of the host's, so it counts. */
    static boolean isStatic(Node node) {
        return node.flattened().stream()
                .allMatch(part -> part instanceof Node.Read read
                        ? read.pointer().root().kind() == Root.Kind.FIELD
                        : isFixed(part));
    }

    /** Whether it is static, and surely no load. */
    static boolean isInert(Node node) {
        return node.flattened().stream().allMatch(Nodes::isFixed);
    }

    static boolean isLogical(Node.Chain chain) {
        return chain.operators().get(0) == Operator.AND || chain.operators().get(0) == Operator.OR;
    }

    /** The left end of a chain, with this many of its operators. */
    static Node prefix(Node.Chain chain, int operators) {
        return operators == 0
                ? chain.operands().get(0)
                : new Node.Chain(
                        chain.operands().subList(0, operators + 1),
                        chain.operators().subList(0, operators));
    }

    /** A static expression as Python, with each name as the kernel reaches it. */
    static String text(Node node) {
        if (node instanceof Node.Literal literal) {
            return literal.value().toString();
        }
        if (node instanceof Node.Input input) {
            return input.name();
        }
        if (node instanceof Node.Extent extent) {
            return extent.array().name() + ".shape[" + extent.axis() + "]";
        }
        if (node instanceof Node.Chain chain) {
            StringBuilder text = new StringBuilder(bracketed(chain.operands().get(0)));
            for (int i = 0; i < chain.operators().size(); i++) {
                if (i > 0 && chain.operators().get(i) != chain.operators().get(i - 1)) {
                    text.insert(0, '(').append(')');
                }
                text.append(' ').append(chain.operators().get(i).symbol()).append(' ');
                text.append(bracketed(chain.operands().get(i + 1)));
            }
            return text.toString();
        }
        String operands = node.operands().stream().map(Nodes::text).collect(Collectors.joining(", "));
        if (node instanceof Node.Read read) {
            return read.pointer().root().name() + (operands.isEmpty() ? "" : "[" + operands + "]");
        }
        return (node instanceof Node.Apply apply ? apply.operation().name() : "") + "(" + operands + ")";
    }

    private static String bracketed(Node node) {
        return node instanceof Node.Chain ? "(" + text(node) + ")" : text(node);
    }

    private static boolean isFixed(Node node) {
        return node instanceof Node.Input input
                ? !input.declared()
                : node instanceof Node.Literal
                        || node instanceof Node.Extent
                        || node instanceof Node.Apply
                        || node instanceof Node.Chain;
    }
}
