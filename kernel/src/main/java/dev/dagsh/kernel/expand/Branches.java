package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Expands {@code if}. A static condition picks its branch; inside a container, one that is not known keeps both. */
final class Branches {
    private Branches() {}

    static Flow expand(Stmt.If choice, Frame frame) {
        return from(0, choice, frame);
    }

    private static Flow from(int first, Stmt.If choice, Frame frame) {
        List<Stmt.Branch> branches = choice.branches();
        for (int i = first; i < branches.size(); i++) {
            Stmt.Branch branch = branches.get(i);
            if (!isStatic(branch, frame)) {
                dynamic(i, choice, frame);
                return Flow.NEXT;
            }
            Node test = Expressions.value(branch.condition(), frame);
            Boolean holds = Choices.holds(test, branch.condition().span(), frame);
            if (holds == null) {
                return both(test, i, choice, frame);
            }
            if (holds) {
                return Statements.block(branch.body(), branch.span(), frame);
            }
        }
        return Statements.block(choice.otherwise(), choice.span(), frame);
    }

    /** Calls in the first condition are inlined before the {@code if}; those of an {@code elif} only if it is reached. */
    private static void dynamic(int first, Stmt.If choice, Frame frame) {
        Expansion expansion = frame.expansion();
        List<Stmt.Branch> written = choice.branches();
        List<Statement.Branch> branches = new ArrayList<>();
        int next = first;
        do {
            Stmt.Branch branch = written.get(next);
            Expansion.Block<Node> test = next == first
                    ? new Expansion.Block<>(List.of(), Expressions.value(branch.condition(), frame))
                    : expansion.collect(() -> Expressions.value(branch.condition(), frame.branch()));
            List<Statement> body = Statements.collect(branch.body(), branch.span(), frame.branch());
            branches.add(new Statement.Branch(test.statements(), test.result(), body));
        } while (++next < written.size() && !isStatic(written.get(next), frame.branch()));
        int rest = next;
        Span span = written.get(first).span();
        List<Statement> otherwise = Statements.collect(span, frame, () -> from(rest, choice, frame.branch()));
        frame.emit(new Statement.If(branches, otherwise, span));
    }

    private static Flow both(Node test, int number, Stmt.If choice, Frame frame) {
        Expansion expansion = frame.expansion();
        Stmt.Branch branch = choice.branches().get(number);
        Span span = branch.span();
        String setting = expansion.switches().settingOf(test);
        expansion.cannotRun(branch.condition().span(), "is not decided; -D can set " + setting);
        if (!Nodes.isStatic(test)) {
            frame.emit(new Statement.Evaluate(test, span));
        }
        Frame then = frame.alternative();
        Frame otherwise = frame.alternative();
        Expansion.Block<Flow> taken = expansion.collect(() -> Statements.block(branch.body(), span, then));
        Expansion.Block<Flow> skipped =
                expansion.collect(() -> frame.budget().inBlock(span, () -> from(number + 1, choice, otherwise)));
        frame.emit(new Statement.Undecided(setting, taken.statements(), span));
        frame.emit(new Statement.Undecided(setting, skipped.statements(), span));
        Set<String> renamed = new TreeSet<>(then.bound());
        renamed.addAll(otherwise.bound());
        for (String name : renamed) {
            Meaning one = then.own(name);
            Meaning other = otherwise.own(name);
            frame.bind(
                    name,
                    one == null || other == null
                            ? Objects.requireNonNull(one == null ? other : one)
                            : new Meaning.Either(test, one, other));
        }
        return taken.result() == skipped.result() ? taken.result() : Flow.NEXT;
    }

    private static boolean isStatic(Stmt.Branch branch, Frame frame) {
        return Calls.to(branch.condition(), frame, "qd.static") != null;
    }
}
