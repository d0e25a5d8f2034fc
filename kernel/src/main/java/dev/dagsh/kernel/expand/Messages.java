package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Expands {@code print} and {@code assert} into fixed text and values. */
final class Messages {
    private final Frame frame;
    private final StringBuilder text = new StringBuilder();
    private final List<Node> values = new ArrayList<>();

    private Messages(Frame frame) {
        this.frame = frame;
    }

    static Statement print(Expr.Call call, Frame frame) {
        Messages message = new Messages(frame);
        message.addArguments(call);
        return message.output(Statement.Channel.PRINT, call.span());
    }

    static Statement check(Stmt.Assert check, Frame frame) {
        Messages message = new Messages(frame);
        message.values.add(Expressions.value(check.expressions().get(0), frame));
        check.expressions().stream().skip(1).forEach(message::add);
        return message.output(Statement.Channel.ASSERT, check.span());
    }

    private Statement output(Statement.Channel channel, Span span) {
        frame.budget().spendTerms(text.length(), span);
        return new Statement.Output(channel, text.toString(), values, span);
    }

    private void addArguments(Expr.Call call) {
        call.arguments().forEach(this::add);
        call.keywords().forEach((keyword, argument) -> {
            text.append(keyword).append('=');
            add(argument);
        });
    }

    private void add(Expr part) {
        if (part instanceof Expr.Text string) {
            text.append(string.text());
            string.parts().forEach(this::add);
        } else if (part instanceof Expr.Call call
                && call.callee() instanceof Expr.Attribute method
                && method.name().equals("format")
                && method.base() instanceof Expr.Text) {
            add(method.base());
            addArguments(call);
        } else if (part instanceof Expr.Chain chain && chain.parts().get(0) instanceof Expr.Text) {
            chain.parts().forEach(this::add);
        } else {
            values.add(Expressions.value(part, frame));
            text.append("{}");
        }
        text.append(',');
    }
}
