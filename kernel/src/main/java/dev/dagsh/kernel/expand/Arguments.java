package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pairs the arguments of a call with the parameters of a function. */
final class Arguments {
    /** An argument, which is expanded when its turn comes, since that may emit statements. */
    record Passed(Stmt.Parameter parameter, Supplier<Meaning> meaning, Span span) {}

    private record Given(Supplier<Meaning> meaning, Span span) {}

    private Arguments() {}

    /** Every argument of a call, keywords last. */
    static List<Meaning> all(Expr.Call call, Frame frame) {
        List<Meaning> all = new ArrayList<>();
        for (Expr argument : call.parts().subList(1, call.parts().size())) {
            Meaning meaning =
                    Expressions.meaning(argument instanceof Expr.Starred star ? star.operand() : argument, frame);
            all.add(meaning);
        }
        return all;
    }

    static List<Passed> match(Meaning.Func func, Expr.Call call, Frame caller) {
        Deque<Given> positions = positions(func.self(), call, caller);
        Map<String, Expr> keywords = new LinkedHashMap<>(call.keywords());
        List<Passed> passed = new ArrayList<>();
        for (Stmt.Parameter parameter : func.definition().written().parameters()) {
            Given given;
            if (parameter.takes() == Stmt.Takes.OTHER_POSITIONS) {
                List<Given> rest = List.copyOf(positions);
                positions.clear();
                given = new Given(
                        () -> new Meaning.Tuple(
                                rest.stream().map(each -> each.meaning.get()).toList()),
                        call.span());
            } else if (parameter.takes() == Stmt.Takes.OTHER_KEYWORDS) {
                given = new Given(() -> new Meaning.Tuple(List.of()), call.span());
            } else if (parameter.takes() == Stmt.Takes.ONE && !positions.isEmpty()) {
                given = positions.remove();
            } else if (keywords.containsKey(parameter.name())) {
                given = of(keywords.remove(parameter.name()), caller);
            } else if (parameter.fallback() != null) {
                given = of(
                        parameter.fallback(),
                        Frame.outer(caller.expansion(), func.definition().scope()));
            } else {
                throw UnsupportedException.at(call.span(), "gives no value for " + parameter.name());
            }
            passed.add(new Passed(parameter, given.meaning, given.span));
        }
        if (!positions.isEmpty()) {
            throw UnsupportedException.at(call.span(), "has too many arguments");
        }
        if (!keywords.isEmpty()) {
            throw UnsupportedException.at(
                    call.callee().span(),
                    "has no parameter " + keywords.keySet().iterator().next());
        }
        return passed;
    }

    private static Deque<Given> positions(@Nullable Meaning self, Expr.Call call, Frame caller) {
        Deque<Given> positions = new ArrayDeque<>();
        if (self != null) {
            positions.add(new Given(() -> self, call.span()));
        }
        for (Expr argument : call.arguments()) {
            if (argument instanceof Expr.Starred starred) {
                List<Meaning> items =
                        Iterables.items(Expressions.meaning(starred.operand(), caller), argument.span(), caller);
                if (items == null) {
                    throw UnsupportedException.at(argument.span(), "spreads arguments that are not known");
                }
                items.forEach(item -> positions.add(new Given(() -> item, argument.span())));
            } else {
                positions.add(of(argument, caller));
            }
        }
        return positions;
    }

    private static Given of(Expr argument, Frame frame) {
        return new Given(() -> Expressions.meaning(argument, frame), argument.span());
    }
}
