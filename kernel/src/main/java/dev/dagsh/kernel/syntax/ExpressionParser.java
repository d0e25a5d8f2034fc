package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses expressions by precedence climbing. */
final class ExpressionParser {
    private static final int NOT = 3;
    private static final int COMPARISON = 4;
    private static final int SIGN = 11;
    private static final Set<String> LIST_ENDS = Set.of("", ")", "]", "=", ":", "in");

    private final Cursor in;
    private int nesting;

    ExpressionParser(Cursor in) {
        this.in = in;
    }

    /** Parses tokens that must hold one expression, or a tuple without brackets. */
    private static Expr parse(Source source, List<Token> tokens) {
        Cursor in = new Cursor(source, tokens);
        Expr parsed = new ExpressionParser(in).tuple();
        in.expectEnd();
        return parsed;
    }

    /** Like {@link #parse} for code around a kernel, which may be any Python: null if it is outside the language. */
    static @Nullable Expr tryParse(Source source, List<Token> tokens) {
        try {
            return tokens.isEmpty() ? null : parse(source, tokens);
        } catch (UnsupportedException outsideTheLanguage) {
            return null;
        }
    }

    /** One expression, or several with commas. */
    Expr tuple() {
        Span start = in.peek().span();
        Expr first = expression();
        if (!in.peek().is(",")) {
            return first;
        }
        List<Expr> items = new ArrayList<>(List.of(first));
        while (in.accept(",") && !LIST_ENDS.contains(in.peek().text())) {
            items.add(expression());
        }
        return new Expr.Sequence(items, in.since(start));
    }

    Expr expression() {
        Span start = in.peek().span();
        Expr then = binary(1);
        if (!in.accept("if")) {
            return then;
        }
        Expr condition = binary(1);
        in.expect("else");
        return new Expr.Conditional(condition, then, nested(this::expression), in.since(start));
    }

    private Expr binary(int lowest) {
        Span start = in.peek().span();
        List<Expr> operands = new ArrayList<>(List.of(unary(lowest)));
        List<String> operators = new ArrayList<>();
        for (int level = precedence(); level >= lowest; level = precedence()) {
            if (level == COMPARISON) {
                operands = new ArrayList<>(List.of(comparisons(chain(operands, operators, start), start)));
                operators = new ArrayList<>();
            } else {
                operators.add(in.next().text());
                operands.add(binary(level + 1));
            }
        }
        return chain(operands, operators, start);
    }

    private Expr chain(List<Expr> operands, List<String> operators, Span start) {
        return operators.isEmpty() ? operands.get(0) : new Expr.Chain(operands, operators, in.since(start));
    }

    private Expr comparisons(Expr first, Span start) {
        List<Expr> operands = new ArrayList<>(List.of(first));
        List<String> operators = new ArrayList<>();
        while (precedence() == COMPARISON) {
            operators.add(in.next().text());
            operands.add(binary(COMPARISON + 1));
        }
        return operators.size() == 1
                ? chain(operands, operators, start)
                : new Expr.Comparisons(operands, operators, in.since(start));
    }

    /** How tightly the next token binds as a binary operator; 0 if it is none. */
    private int precedence() {
        return switch (in.peek().text()) {
            case "or" -> 1;
            case "and" -> 2;
            case "<", "<=", ">", ">=", "==", "!=" -> COMPARISON;
            case "|" -> 5;
            case "^" -> 6;
            case "&" -> 7;
            case "<<", ">>" -> 8;
            case "+", "-" -> 9;
            case "*", "/", "//", "%", "@" -> 10;
            default -> 0;
        };
    }

    private Expr unary(int lowest) {
        Token first = in.peek();
        if (lowest <= NOT && in.accept("not")) {
            return new Expr.Unary("not", nested(() -> binary(NOT)), in.since(first.span()));
        }
        if (in.accept("-") || in.accept("+") || in.accept("~")) {
            return new Expr.Unary(first.text(), nested(() -> unary(SIGN)), in.since(first.span()));
        }
        Expr base = postfix();
        return in.accept("**") ? chain(List.of(base, nested(() -> unary(SIGN))), List.of("**"), first.span()) : base;
    }

    /** An atom with its attributes, subscripts and calls. */
    private Expr postfix() {
        Span start = in.peek().span();
        Expr result = atom();
        while (true) {
            if (in.accept(".")) {
                result = new Expr.Attribute(result, in.expectName().text(), in.since(start));
            } else if (in.accept("[")) {
                result = new Expr.Subscript(result, items("]"), in.since(start));
            } else if (in.accept("(")) {
                result = call(result, start);
            } else {
                return result;
            }
        }
    }

    private Expr call(Expr callee, Span start) {
        List<Expr> arguments = new ArrayList<>();
        Map<String, Expr> keywords = new LinkedHashMap<>();
        while (!in.accept(")")) {
            if (in.peek().isName() && in.peek(1).is("=")) {
                String keyword = in.next().text();
                in.next();
                keywords.put(keyword, nested(this::expression));
            } else {
                arguments.add(nested(this::expression));
            }
            separator(")");
        }
        return new Expr.Call(callee, arguments, keywords, in.since(start));
    }

    private List<Expr> items(String closer) {
        List<Expr> items = new ArrayList<>();
        while (!in.accept(closer)) {
            items.add(nested(this::expression));
            separator(closer);
        }
        return items;
    }

    private void separator(String closer) {
        if (!in.peek().is(closer) && !in.accept(",")) {
            throw in.unexpected("',' or '" + closer + "'");
        }
    }

    private Expr atom() {
        Token token = in.peek();
        if (token.isName()) {
            return new Expr.Name(in.next().text(), token.span());
        }
        if (token.kind() == Token.Kind.NUMBER) {
            return Literals.number(in.source(), in.next());
        }
        if (token.kind() == Token.Kind.STRING) {
            return Literals.strings(in, field -> parse(in.source(), field));
        }
        if (in.accept("True") || in.accept("False")) {
            return new Expr.Int(token.is("True") ? 1 : 0, token.span());
        }
        if (in.accept("None")) {
            return new Expr.None(token.span());
        }
        if (in.accept("[")) {
            return new Expr.Sequence(items("]"), in.since(token.span()));
        }
        if (in.accept("(")) {
            return parenthesized(token.span());
        }
        throw in.unexpected("an expression");
    }

    private Expr parenthesized(Span start) {
        if (in.accept(")")) {
            return new Expr.Sequence(List.of(), in.since(start));
        }
        Expr inner = nested(this::tuple);
        in.expect(")");
        return inner;
    }

    private Expr nested(Supplier<Expr> inner) {
        if (++nesting > UnsupportedException.MAX_NESTING) {
            throw UnsupportedException.tooDeep(in.peek().span());
        }
        Expr parsed = inner.get();
        nesting--;
        return parsed;
    }
}
