package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expands {@code a if c else b}, {@code and} and {@code or}. On scalars the compiler makes each an {@code if} that
 * assigns a hidden local, which at the top level is a container.
 */
final class Choices {
    private Choices() {}

    /** Picks from two meanings where that is needed at once, which is at the top level. */
    static Meaning settle(Meaning meaning, Frame frame) {
        return frame.isTopLevel() ? frame.expansion().switches().decide(meaning) : meaning;
    }

    /** The value of a static condition. Null if it may be either, which it may not at the top level. */
    static @Nullable Boolean holds(Node test, Span span, Frame frame) {
        Switches switches = frame.expansion().switches();
        if (!frame.isTopLevel()) {
            return switches.known(test);
        }
        if (!Nodes.isStatic(test)) {
            throw UnsupportedException.at(span, "is not known until the kernel runs");
        }
        return switches.decide(test);
    }

    static Meaning conditional(Expr.Conditional choice, Frame frame) {
        Node test = Expressions.value(choice.condition(), frame);
        if (frame.isCompileTime() || Calls.to(choice.condition(), frame, "qd.static") != null) {
            return fixed(choice, test, frame);
        }
        if (frame.isTopLevel()) {
            Expansion.Block<Node> then = arm(choice.then(), frame);
            Expansion.Block<Node> otherwise = arm(choice.otherwise(), frame);
            List<Node> parts = List.of(test, then.result(), otherwise.result());
            if (parts.stream().anyMatch(part -> Folding.constant(part) == null) && areScalars(parts, frame)) {
                Pointer hidden = hiddenLocal(choice);
                Statement.Branch branch = new Statement.Branch(List.of(), test, storing(then, hidden));
                frame.emit(new Statement.If(List.of(branch), storing(otherwise, hidden), choice.span()));
                return Accesses.read(hidden);
            }
        }
        List<Node> arms = Expressions.values(List.of(choice.then(), choice.otherwise()), frame);
        return new Meaning.Computed(Folding.apply(Operation.SELECT, Node.concat(List.of(test), arms)));
    }

    static Node logical(Expr.Logical logical, Frame frame) {
        Operator operator = Operator.of(logical.operator());
        Node first = Expressions.value(logical.parts().get(0), frame);
        List<Expr> others = logical.parts().subList(1, logical.parts().size());
        if (frame.isTopLevel() && !frame.isCompileTime()) {
            Expansion.Block<Node> rest =
                    frame.expansion().collect(() -> Folding.join(operator, Expressions.values(others, frame.arm())));
            List<Node> parts = List.of(first, rest.result());
            if (!parts.stream().allMatch(Nodes::isInert) && areScalars(parts, frame)) {
                Pointer hidden = hiddenLocal(logical);
                Node sofar = new Node.Read(hidden, false);
                Node goOn = operator == Operator.AND ? sofar : Folding.apply(Operation.NOT, List.of(sofar));
                frame.emit(new Statement.Assign(List.of(hidden), first, logical.span()));
                Statement.Branch branch = new Statement.Branch(List.of(), goOn, storing(rest, hidden));
                frame.emit(new Statement.If(List.of(branch), List.of(), logical.span()));
                return sofar;
            }
        }
        return Folding.join(operator, Node.concat(List.of(first), Expressions.values(others, frame)));
    }

    /** A static choice is left open while it can change no construct, since each that is decided doubles the cases. */
    private static Meaning fixed(Expr.Conditional choice, Node test, Frame frame) {
        Boolean holds = frame.expansion().switches().known(test);
        if (holds == null) {
            Expansion.Block<Meaning> both = frame.expansion()
                    .collect(() -> new Meaning.Either(
                            test,
                            Expressions.meaning(choice.then(), frame),
                            Expressions.meaning(choice.otherwise(), frame)));
            boolean inert = both.statements().isEmpty()
                    && Nodes.isStatic(test)
                    && both.result()
                            .leaves()
                            .allMatch(leaf ->
                                    !(leaf instanceof Meaning.Computed computed) || Nodes.isInert(computed.node()));
            holds = inert ? null : holds(test, choice.condition().span(), frame);
            if (holds == null) {
                both.statements().forEach(frame::emit);
                return both.result();
            }
        }
        return Expressions.meaning(holds ? choice.then() : choice.otherwise(), frame);
    }

    private static Expansion.Block<Node> arm(Expr expr, Frame frame) {
        return frame.expansion().collect(() -> Expressions.value(expr, frame.arm()));
    }

    private static boolean areScalars(List<Node> nodes, Frame frame) {
        return nodes.stream().noneMatch(frame.expansion().valueTypes()::isVector);
    }

    private static Pointer hiddenLocal(Expr expr) {
        return Pointer.to(Root.hiddenLocal(), expr.span());
    }

    private static List<Statement> storing(Expansion.Block<Node> arm, Pointer hidden) {
        List<Statement> statements = new ArrayList<>(arm.statements());
        statements.add(new Statement.Assign(List.of(hidden), arm.result(), hidden.span()));
        return statements;
    }
}
