package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the arguments of a call to Quadrants. */
final class Arguments {
    private Arguments() {}

    /** The argument given at a position or under a keyword, or null. */
    static @Nullable Expr find(Expr.Call call, int position, String keyword) {
        return position < call.arguments().size()
                ? call.arguments().get(position)
                : call.keywords().get(keyword);
    }

    static Expr only(Expr.Call call, Frame frame) {
        return positional(call, 1, 1, frame).get(0);
    }

    /** The arguments of a call that takes no keywords. */
    static List<Expr> positional(Expr.Call call, int fewest, int most, Frame frame) {
        if (!call.keywords().isEmpty()) {
            throw noSuchKeyword(call, call.keywords().keySet().iterator().next(), frame);
        }
        requireCount(call, call.arguments().size(), fewest, most, frame);
        return call.arguments();
    }

    static void requireCount(Expr.Call call, int count, int fewest, int most, Frame frame) {
        if (count < fewest || count > most) {
            throw frame.refusal(call.span(), "has too " + (count < fewest ? "few" : "many") + " arguments");
        }
    }

    static UnsupportedException noSuchKeyword(Expr.Call call, String keyword, Frame frame) {
        return frame.refusal(call.callee().span(), "cannot take the keyword argument " + keyword + " here");
    }
}
