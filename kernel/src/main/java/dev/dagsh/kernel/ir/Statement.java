package dev.dagsh.kernel.ir;

import dev.dagsh.kernel.syntax.Span;
import java.util.List;

/** A statement. The span of one that has a body is its header. */
public sealed interface Statement {
    Span span();

    default boolean isContainer() {
        return this instanceof If || this instanceof While || this instanceof For;
    }

    record Assign(List<Target> targets, Node value, Span span) implements Statement {}

    record Evaluate(Node value, Span span) implements Statement {}

    /** A write with no target. The first value of an {@code assert} is its condition. */
    record Output(Channel channel, String text, List<Node> values, Span span) implements Statement {}

    enum Channel {
        PRINT,
        ASSERT,
        RETURN
    }

    /** {@code break} if it leaves the loop, else {@code continue}. */
    record Jump(boolean leaves, Span span) implements Statement {}

    record If(List<Branch> branches, List<Statement> otherwise, Span span) implements Statement {}

    /** {@code prelude} holds the calls inlined from the condition of an {@code elif}. */
    record Branch(List<Statement> prelude, Node condition, List<Statement> body) {}

    record While(Node condition, List<Statement> body, Span span) implements Statement {}

    /** A loop over a box of indices. If {@code grouped}, its one variable is the vector of them. */
    record For(List<Root> variables, boolean grouped, List<Range> ranges, List<Statement> body, Span span)
            implements Statement {}

    record Range(Node from, Node to, Node step) {
        public List<Node> bounds() {
            return List.of(from, to, step);
        }
    }

    /** Statements inside a container that are compiled, or not, by a setting whose value is not known. */
    record Undecided(String setting, List<Statement> body, Span span) implements Statement {}

    /** {@code while qd.graph.do_while(flag)}. */
    record Region(Root flag, List<Statement> body, Span span) implements Statement {}
}
