package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expands statements, emitting what they become. */
final class Statements {
    private Statements() {}

    /** Expands a kernel or an inlined function, and returns what a call of it stands for. */
    static Meaning functionBody(Definition.Parsed function, Frame frame) {
        Stmt.Return last = endOfFunction(function.body(), frame);
        if (last == null || last.value() == null) {
            return new Meaning.Nothing();
        }
        Meaning type = Types.annotation(function.returnType(), frame.outer());
        Node value = Types.castTo(type, Expressions.value(last.value(), frame));
        if (frame.place() == Frame.Place.KERNEL) {
            frame.emit(new Statement.Output(Statement.Channel.RETURN, "", List.of(value), last.span()));
            return new Meaning.Nothing();
        }
        Pointer result = Pointer.to(Root.local("the result"), last.span());
        frame.emit(new Statement.Assign(List.of(result), value, last.span()));
        return Accesses.read(result);
    }

    /** Expands a nested block into the current one. */
    static void block(List<Stmt> body, Span header, Frame frame) {
        frame.budget().enterBlock(header);
        for (Stmt statement : body) {
            expand(statement, frame);
        }
        frame.budget().leaveBlock();
    }

    /** Expands the body of a container. */
    static List<Statement> collect(List<Stmt> body, Span header, Frame frame) {
        List<Statement> around = frame.expansion().openBlock();
        block(body, header, frame);
        return frame.expansion().closeBlock(around);
    }

    /** Expands statements that end a function, all but a final {@code return}, which a static branch may hold. */
    private static Stmt.@Nullable Return endOfFunction(List<Stmt> body, Frame frame) {
        for (int i = 0; i < body.size(); i++) {
            Stmt statement = body.get(i);
            if (i == body.size() - 1 && statement instanceof Stmt.Return last) {
                frame.budget().spendStatement(last.span());
                return last;
            }
            if (i == body.size() - 1 && statement instanceof Stmt.If choice) {
                frame.budget().spendStatement(choice.span());
                List<Stmt> chosen = Branches.expand(choice, frame);
                frame.budget().enterBlock(choice.span());
                Stmt.Return last = endOfFunction(chosen, frame);
                frame.budget().leaveBlock();
                return last;
            }
            expand(statement, frame);
        }
        return null;
    }

    private static void expand(Stmt statement, Frame frame) {
        frame.budget().spendStatement(statement.span());
        if (statement instanceof Stmt.Assign assign) {
            Assignments.assign(assign, frame);
        } else if (statement instanceof Stmt.Augment augment) {
            Assignments.augment(augment, frame);
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            evaluate(evaluate, frame);
        } else if (statement instanceof Stmt.Assert check) {
            frame.emit(Messages.check(check, frame));
        } else if (statement instanceof Stmt.If choice) {
            block(Branches.expand(choice, frame), choice.span(), frame);
        } else if (statement instanceof Stmt.For loop) {
            Loops.forLoop(loop, frame);
        } else if (statement instanceof Stmt.While loop) {
            Loops.whileLoop(loop, frame);
        } else if (statement instanceof Stmt.Jump jump) {
            Loops.jump(jump, frame);
        } else if (statement instanceof Stmt.Return) {
            throw UnsupportedException.feature(statement.span(), "a return before the end of the function");
        }
    }

    private static void evaluate(Stmt.Evaluate statement, Frame frame) {
        Expr expr = statement.value();
        Expr.Call print = Calls.to(expr, frame, "print");
        if (print != null) {
            frame.emit(Messages.print(print, frame));
            return;
        }
        boolean docstring = expr instanceof Expr.Text text && text.fields().isEmpty();
        if (!docstring && Expressions.meaning(expr, frame) instanceof Meaning.Computed computed) {
            if (!isBareLocal(computed.node())) {
                frame.emit(new Statement.Evaluate(computed.node(), statement.span()));
            }
        }
    }

    /** All that is left of a call whose result is not used. */
    private static boolean isBareLocal(Node node) {
        return node instanceof Node.Read read
                && read.pointer().root().isLocal()
                && read.pointer().isWhole();
    }
}
