package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Expands {@code if}, deciding the static branches. */
final class Branches {
    private Branches() {}

    /**
     * Emits the {@code if} that is left for run time, if any. If static conditions decide it instead, returns the
     * chosen statements, which the caller expands in its place.
     */
    static List<Stmt> expand(Stmt.If choice, Frame frame) {
        List<Statement.Branch> branches = new ArrayList<>();
        List<Stmt> otherwise = choice.otherwise();
        Span span = choice.span();
        for (Stmt.Branch branch : choice.branches()) {
            Expr.Call fixed = Calls.to(branch.condition(), frame, "qd.static");
            if (fixed == null) {
                span = branches.isEmpty() ? branch.span() : span;
                branches.add(dynamic(branch, branches.isEmpty(), frame));
            } else if (holds(Arguments.only(fixed, frame), frame)) {
                otherwise = branch.body();
                break;
            }
        }
        if (branches.isEmpty()) {
            return otherwise;
        }
        frame.emit(new Statement.If(branches, Statements.collect(otherwise, span, frame.branch()), span));
        return List.of();
    }

    /** Calls in the first condition are inlined before the {@code if}; those of an {@code elif} only if it is reached. */
    private static Statement.Branch dynamic(Stmt.Branch branch, boolean first, Frame frame) {
        Node condition;
        List<Statement> prelude = List.of();
        if (first) {
            condition = Expressions.value(branch.condition(), frame);
        } else {
            List<Statement> around = frame.expansion().openBlock();
            condition = Expressions.value(branch.condition(), frame.branch());
            prelude = frame.expansion().closeBlock(around);
        }
        return new Statement.Branch(
                prelude, condition, Statements.collect(branch.body(), branch.span(), frame.branch()));
    }

    private static boolean holds(Expr condition, Frame frame) {
        Value value = Folding.constant(Expressions.value(condition, frame));
        if (value == null) {
            throw frame.refusal(condition.span(), "is in qd.static, but this file does not make it a constant");
        }
        return value instanceof Value.Items ? !value.items().isEmpty() : value.isTrue();
    }
}
