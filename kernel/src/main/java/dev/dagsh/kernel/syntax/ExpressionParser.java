package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Parses expressions by precedence climbing. */
final class ExpressionParser {
    private static final int NOT = 3;
    private static final int COMPARISON = 4;
    private static final int SIGN = 11;
    private static final Set<String> LIST_ENDS = Set.of("", ")", "]", "}", "=", ":", "in", "if");

    private final Cursor in;
    private final Brackets brackets;
    private int nesting;

    ExpressionParser(Cursor in) {
        this.in = in;
        this.brackets = new Brackets(in, this);
    }

    /** One expression, or several with commas. */
    Expr tuple() {
        return commas(this::expression);
    }

    /** The target of a {@code for}, which stops before {@code in}. */
    Expr targets() {
        return commas(() -> binary(COMPARISON + 1));
    }

    /** The pattern of a {@code case}. Patterns are written as expressions are, and stop before {@code if}. */
    Expr pattern() {
        return commas(() -> named(in.peek().span(), operand()));
    }

    Expr expression() {
        Span start = in.peek().span();
        if (in.accept("lambda")) {
            List<Expr> parts = new ArrayList<>();
            brackets.parameters(":").stream()
                    .map(Stmt.Parameter::fallback)
                    .filter(Objects::nonNull)
                    .forEach(parts::add);
            parts.add(nested());
            return new Expr.Other("a lambda", parts, in.since(start));
        }
        if (in.accept("yield")) {
            boolean yields = in.accept("from") || !LIST_ENDS.contains(in.peek().text());
            return new Expr.Other("'yield'", yields ? List.of(nested(this::tuple)) : List.of(), in.since(start));
        }
        Expr then = operand();
        if (!in.accept("if")) {
            return named(start, then);
        }
        Expr condition = operand();
        in.expect("else");
        Expr otherwise = nested();
        return new Expr.Conditional(condition, then, otherwise, in.since(start));
    }

    /** An expression without {@code if}, as the clauses of a comprehension have. */
    Expr operand() {
        return binary(1);
    }

    /** An expression inside another. */
    Expr nested() {
        enter();
        Expr parsed = expression();
        nesting--;
        return parsed;
    }

    <T> T nested(Supplier<T> inner) {
        enter();
        T parsed = inner.get();
        nesting--;
        return parsed;
    }

    private void enter() {
        if (++nesting > UnsupportedException.MAX_NESTING) {
            throw UnsupportedException.tooDeep(in.peek().span());
        }
    }

    private Expr named(Span start, Expr first) {
        if (in.accept(":=")) {
            return new Expr.Named(first, nested(), in.since(start));
        }
        return in.accept("as") ? new Expr.Named(nested(this::postfix), first, in.since(start)) : first;
    }

    private Expr commas(Supplier<Expr> item) {
        Span start = in.peek().span();
        Expr first = item.get();
        if (!in.peek().is(",")) {
            return first;
        }
        List<Expr> items = new ArrayList<>(List.of(first));
        while (in.accept(",") && !LIST_ENDS.contains(in.peek().text())) {
            items.add(item.get());
        }
        return new Expr.Sequence(items, in.since(start));
    }

    private Expr binary(int lowest) {
        Span start = in.peek().span();
        Expr left = unary(lowest);
        for (int level = precedence(); level >= lowest; level = precedence()) {
            List<Expr> operands = new ArrayList<>(List.of(left));
            List<String> operators = new ArrayList<>();
            while (precedence() == level) {
                operators.add(operator());
                operands.add(binary(level + 1));
            }
            Span span = in.since(start);
            if (level < NOT) {
                left = new Expr.Logical(operators.get(0), operands, span);
            } else if (level == COMPARISON
                    && (operators.size() > 1 || operators.get(0).endsWith("in"))) {
                left = new Expr.Comparisons(operands, operators, span);
            } else {
                left = new Expr.Chain(operands, operators, span);
            }
        }
        return left;
    }

    /** Among constants, which is all that a kernel may ask it of, {@code is} is {@code ==}. */
    private String operator() {
        if (in.accept("is")) {
            return in.accept("not") ? "!=" : "==";
        }
        return in.accept("not") ? "not " + in.next().text() : in.next().text();
    }

    /** How tightly the next token binds as a binary operator; 0 if it is none. */
    private int precedence() {
        return switch (in.peek().text()) {
            case "or" -> 1;
            case "and" -> 2;
            case "<", "<=", ">", ">=", "==", "!=", "is", "in" -> COMPARISON;
            case "not" -> in.peek(1).is("in") ? COMPARISON : 0;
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
        Span start = first.span();
        if (!first.isName()) {
            if (lowest <= NOT && in.accept("not")) {
                return new Expr.Unary("not", nested(() -> binary(NOT)), in.since(start));
            }
            if (in.accept("-") || in.accept("+") || in.accept("~")) {
                return new Expr.Unary(first.text(), nested(() -> unary(SIGN)), in.since(start));
            }
            if (lowest <= COMPARISON + 1 && (in.accept("*") || in.accept("**"))) {
                return new Expr.Starred(nested(lowest == 1 ? this::expression : this::postfix), in.since(start));
            }
            if (in.accept("await")) {
                return new Expr.Other("'await'", List.of(nested(() -> unary(SIGN))), in.since(start));
            }
        }
        Expr base = postfix();
        return in.accept("**")
                ? new Expr.Chain(List.of(base, nested(() -> unary(SIGN))), List.of("**"), in.since(start))
                : base;
    }

    /** An atom with its attributes, subscripts and calls. */
    private Expr postfix() {
        Span start = in.peek().span();
        Expr result = atom();
        while (true) {
            if (in.accept(".")) {
                result = new Expr.Attribute(result, in.expectName().text(), in.since(start));
            } else if (in.accept("[")) {
                result = new Expr.Subscript(result, brackets.indices(), in.since(start));
            } else if (in.accept("(")) {
                result = brackets.call(result, start);
            } else {
                return result;
            }
        }
    }

    private Expr atom() {
        Token token = in.peek();
        Span span = token.span();
        if (token.isName()) {
            return new Expr.Name(in.next().text(), span);
        }
        if (token.kind() == Token.Kind.NUMBER) {
            return Literals.number(in.next());
        }
        if (token.kind() == Token.Kind.STRING) {
            return Literals.strings(in, this::field);
        }
        if (in.accept("True") || in.accept("False")) {
            return new Expr.Int(token.is("True") ? 1 : 0, span);
        }
        if (in.accept("None")) {
            return new Expr.None(span);
        }
        if (in.accept("...")) {
            return new Expr.Other("'...'", List.of(), span);
        }
        if (in.accept("(") || in.accept("[") || in.accept("{")) {
            return brackets.display(token);
        }
        throw in.unexpected("an expression");
    }

    private Expr field(List<Token> tokens) {
        Cursor inner = new Cursor(tokens);
        ExpressionParser parser = new ExpressionParser(inner);
        parser.nesting = nesting;
        Expr parsed = parser.nested(parser::tuple);
        inner.expectEnd();
        return parsed;
    }
}
