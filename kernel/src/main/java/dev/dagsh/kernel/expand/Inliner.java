package dev.dagsh.kernel.expand;

import static dev.dagsh.kernel.expand.Meaning.Nothing.NOTHING;

import dev.dagsh.kernel.ir.Reach;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.syntax.UnsupportedException;
import dev.dagsh.kernel.value.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the body of a {@code @qd.func} just before the statement that calls it. */
final class Inliner {
    private Inliner() {}

    static Meaning call(Meaning.Func func, Expr.Call call, Frame caller) {
        Definition callee = func.definition();
        boolean inlines = callee.isFunc() && !callee.isHook() && !caller.isCompileTime();
        Expr formula = inlines || callee.is("qd.real_func") || callee.is("qd.kernel") ? null : callee.soleResult();
        if (!inlines && formula == null) {
            return Unseen.call(func, "", call, caller);
        }
        List<Arguments.Passed> arguments = Arguments.match(func, call, caller);
        Frame frame = caller.inlined(callee);
        if (inlines
                && caller.level() == Frame.Level.CONTAINER
                && caller.expansion().depth() == Expansion.Depth.TOP_LEVEL) {
            return unopened(callee, arguments, call, frame);
        }
        for (Arguments.Passed argument : arguments) {
            if (formula == null) {
                pass(argument, callee, frame);
            } else {
                frame.bind(argument.parameter().name(), argument.meaning().get());
            }
        }
        Set<Definition> inlining = caller.expansion().inlining();
        if (!inlining.add(callee)) {
            throw UnsupportedException.feature(call.span(), "the recursive call of " + callee.name());
        }
        try {
            if (formula != null) {
                // Python runs a plain function on the kernel's expressions, so what it returns stands in its place.
                return Expressions.meaning(formula, frame);
            }
            Statements.block(callee.written().body(), call.span(), frame);
            return frame.hasResult() ? Accesses.read(frame.result(call.span())) : NOTHING;
        } finally {
            inlining.remove(callee);
        }
    }

    /** Values are copied to a fresh local. Templates, arrays and all else pass by name. */
    private static void pass(Arguments.Passed argument, Definition callee, Frame frame) {
        String name = argument.parameter().name();
        Meaning meaning = argument.meaning().get();
        Meaning type = typeIfCopied(argument.parameter(), meaning, callee, frame);
        if (type == null) {
            frame.bind(name, meaning);
            return;
        }
        Span span = argument.span();
        frame.budget().spendStatement(span);
        Assignments.initialize(
                frame.declare(name, span), Types.castTo(type, Expressions.value(meaning, span, frame)), frame);
    }

    /** The parameter's type if it takes a copy of this argument, and null if it takes it by name. */
    private static @Nullable Meaning typeIfCopied(
            Stmt.Parameter parameter, Meaning argument, Definition callee, Frame frame) {
        if (parameter.takes() == Stmt.Takes.OTHER_POSITIONS
                || parameter.name().equals(callee.self())
                || !isValue(argument, callee.reassigns(parameter.name()))) {
            return null;
        }
        Meaning type = Types.annotation(parameter.type(), frame.outer());
        return type.leaves().anyMatch(Types::isTemplate) ? null : type;
    }

    /** What is opaque may be an array, unless the function assigns to it or it stands among numbers. */
    private static boolean isValue(Meaning argument, boolean assigned) {
        if (argument.parts().isEmpty()) {
            return argument instanceof Meaning.Computed
                    ? !(Folding.constant(argument) instanceof Value.Symbol)
                    : assigned && argument instanceof Meaning.Opaque;
        }
        return argument.leaves().allMatch(leaf -> leaf instanceof Meaning.Computed || leaf instanceof Meaning.Opaque)
                && (assigned || argument.leaves().anyMatch(Meaning.Computed.class::isInstance));
    }

    /** Its signature tells which of the caller's locals it could assign, and that is all that most decisions need. */
    private static Meaning unopened(Definition callee, List<Arguments.Passed> arguments, Expr.Call call, Frame frame) {
        Unseen unseen = new Unseen(call.span(), frame);
        for (Arguments.Passed argument : arguments) {
            Meaning meaning = argument.meaning().get();
            if (typeIfCopied(argument.parameter(), meaning, callee, frame) == null) {
                unseen.mention(meaning);
            } else {
                unseen.compute(Expressions.value(meaning, argument.span(), frame));
            }
        }
        return unseen.as(callee.name(), Reach.Extent.ALL, "it is not inlined");
    }
}
