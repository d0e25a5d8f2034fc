package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Expands statements, emitting what they become. */
final class Statements {
    private Statements() {}

    /** Inside a container, a statement that is not understood is replaced by the worst that it could do. */
    static Flow sequence(List<Stmt> body, Frame frame) {
        for (Stmt statement : body) {
            try {
                Flow flow = expand(statement, frame);
                if (flow != Flow.NEXT) {
                    return flow;
                }
            } catch (UnsupportedException refusal) {
                if (refusal.isFatal() || frame.isTopLevel()) {
                    throw refusal;
                }
                Unseen.statement(statement, refusal, frame);
            }
        }
        return Flow.NEXT;
    }

    /** Expands a nested block into the current one. */
    static Flow block(List<Stmt> body, Span header, Frame frame) {
        return body.isEmpty() ? Flow.NEXT : frame.budget().inBlock(header, () -> sequence(body, frame));
    }

    /** Expands the body of a container. */
    static List<Statement> collect(List<Stmt> body, Span header, Frame frame) {
        return collect(header, frame, () -> block(body, header, frame));
    }

    /** What follows a container is expanded even if it may return, so such a kernel cannot be run as it is. */
    static List<Statement> collect(Span header, Frame frame, Supplier<Flow> body) {
        Expansion.Block<Flow> block = frame.expansion().collect(body);
        if (block.result() != Flow.NEXT) {
            frame.expansion().cannotRun(header, "may leave early");
        }
        return block.statements();
    }

    private static Flow expand(Stmt statement, Frame frame) {
        frame.budget().spendStatement(statement.span());
        if (statement instanceof Stmt.If choice) {
            return Branches.expand(choice, frame);
        } else if (statement instanceof Stmt.For loop) {
            return Loops.forLoop(loop, frame);
        } else if (statement instanceof Stmt.Jump jump) {
            return Loops.jump(jump, frame);
        } else if (statement instanceof Stmt.Return last) {
            return leave(last, frame);
        } else if (statement instanceof Stmt.With with) {
            return stream(with, frame);
        } else if (statement instanceof Stmt.Assign assign) {
            Assignments.assign(assign, frame);
        } else if (statement instanceof Stmt.Augment augment) {
            Assignments.augment(augment, frame);
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            evaluate(evaluate, frame);
        } else if (statement instanceof Stmt.Assert check) {
            frame.emit(Messages.check(check, frame));
        } else if (statement instanceof Stmt.While loop) {
            Loops.whileLoop(loop, frame);
        } else if (statement instanceof Stmt.Broken broken) {
            throw broken.refusal();
        } else if (!(statement instanceof Stmt.Pass || statement instanceof Stmt.Declare)) {
            String what = statement instanceof Stmt.Def
                    ? "a nested function"
                    : "'" + statement.span().code().split("\\W", 2)[0] + "'";
            throw UnsupportedException.feature(statement.span(), what);
        }
        return Flow.NEXT;
    }

    private static Flow leave(Stmt.Return last, Frame frame) {
        if (last.value() != null) {
            Definition function = Objects.requireNonNull(frame.function());
            Meaning type = Types.annotation(function.written().returnType(), frame.outer());
            Node value = Types.castTo(type, Expressions.value(last.value(), frame));
            if (function.equals(frame.expansion().kernel())) {
                frame.emit(new Statement.Output(Statement.Channel.RETURN, "", List.of(value), last.span()));
            } else {
                Assignments.initialize(frame.result(last.span()), value, frame);
            }
        }
        return Flow.RETURN;
    }

    private static Flow stream(Stmt.With with, Frame frame) {
        if (with.expressions().size() != 1
                || Calls.to(with.expressions().get(0), frame, "qd.stream_parallel") == null) {
            throw UnsupportedException.at(with.span(), "is not supported");
        }
        frame.expansion().openStream(with.span());
        return block(with.body(), with.span(), frame.inner());
    }

    private static void evaluate(Stmt.Evaluate statement, Frame frame) {
        Expr expr = statement.value();
        Meaning meaning =
                expr instanceof Expr.Call call ? Calls.expand(call, false, frame) : Expressions.meaning(expr, frame);
        Pointer pointer = Accesses.pointer(meaning);
        // A bare local is all that is left of a call whose result is not used.
        boolean bare = pointer != null && pointer.root().isLocal() && pointer.isWhole();
        if (!bare) {
            meaning.leaves()
                    .filter(Meaning.Computed.class::isInstance)
                    .forEach(leaf -> frame.emit(
                            new Statement.Evaluate(Expressions.value(leaf, expr.span(), frame), statement.span())));
        }
    }
}
