package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts the body of a {@code @qd.func} just before the statement that calls it. */
final class Inliner {
    private static final Meaning TEMPLATE = new Meaning.Library("qd.Template");

    private Inliner() {}

    static Meaning inline(Definition callee, Expr.Call call, Frame caller) {
        Definition.Parsed parsed = callee.parse();
        Frame frame = caller.inlined(callee);
        Frame outer = frame.outer();
        Map<String, Expr> arguments = match(parsed.parameters(), call, caller);
        for (Definition.Parameter parameter : parsed.parameters()) {
            Expr given = arguments.get(parameter.name());
            Expr argument = given != null ? given : parameter.fallback();
            if (argument == null) {
                throw caller.refusal(call.span(), "gives no value for " + parameter.name());
            }
            Meaning meaning = Expressions.meaning(argument, given != null ? caller : outer);
            pass(parameter.name(), Types.annotation(parameter.type(), outer), meaning, argument.span(), frame);
        }
        if (!caller.expansion().inlining().add(callee)) {
            throw UnsupportedException.feature(call.span(), "the recursive call of " + callee.name());
        }
        caller.budget().enterBlock(call.span());
        Meaning result = Statements.functionBody(parsed, frame);
        caller.budget().leaveBlock();
        caller.expansion().inlining().remove(callee);
        return result;
    }

    private static Map<String, Expr> match(List<Definition.Parameter> parameters, Expr.Call call, Frame caller) {
        Arguments.requireCount(call, call.arguments().size(), 0, parameters.size(), caller);
        Map<String, Expr> arguments = new HashMap<>();
        Set<String> open = new HashSet<>();
        for (int i = 0; i < parameters.size(); i++) {
            if (i < call.arguments().size()) {
                arguments.put(parameters.get(i).name(), call.arguments().get(i));
            } else {
                open.add(parameters.get(i).name());
            }
        }
        call.keywords().forEach((keyword, argument) -> {
            if (!open.contains(keyword)) {
                throw Arguments.noSuchKeyword(call, keyword, caller);
            }
            arguments.put(keyword, argument);
        });
        return arguments;
    }

    /** Values are copied to a fresh local. Templates, arrays and all else pass by name. */
    private static void pass(String name, Meaning annotation, Meaning argument, Span span, Frame frame) {
        if (annotation.equals(TEMPLATE) || !(argument instanceof Meaning.Computed)) {
            frame.bind(name, argument);
            return;
        }
        frame.budget().spendStatement(span);
        Node value = Types.castTo(annotation, Expressions.value(argument, span, frame));
        frame.emit(new Statement.Assign(List.of(frame.declare(name, span)), value, span));
    }
}
