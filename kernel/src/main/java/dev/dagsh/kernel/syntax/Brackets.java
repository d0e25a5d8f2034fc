package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses what stands between brackets. Each method starts after the opening one, and takes the closing one. */
final class Brackets {
    private final Cursor in;
    private final ExpressionParser parser;

    Brackets(Cursor in, ExpressionParser parser) {
        this.in = in;
        this.parser = parser;
    }

    /** A list, tuple, set, dictionary or comprehension, or one expression in parentheses. */
    Expr display(Token opener) {
        String closer = opener.is("(") ? ")" : opener.is("[") ? "]" : "}";
        List<Expr> items = new ArrayList<>();
        boolean commas = false;
        while (!in.accept(closer)) {
            items.add(parser.nested());
            if (opener.is("{") && in.accept(":")) {
                items.add(parser.nested());
            }
            if (startsClause()) {
                Expr all = comprehension(items.remove(items.size() - 1), opener.span());
                in.expect(closer);
                items.add(all);
                return opener.is("{") ? new Expr.Braces(items, in.since(opener.span())) : all;
            }
            commas |= separator(closer);
        }
        if (opener.is("(") && items.size() == 1 && !commas) {
            return items.get(0);
        }
        Span span = in.since(opener.span());
        return opener.is("{") ? new Expr.Braces(items, span) : new Expr.Sequence(items, span);
    }

    Expr.Call call(Expr callee, Span start) {
        List<Expr> arguments = new ArrayList<>();
        Map<String, Expr> keywords = new LinkedHashMap<>();
        while (!in.accept(")")) {
            if (in.peek().isName() && in.peek(1).is("=")) {
                String keyword = in.next().text();
                in.next();
                keywords.put(keyword, parser.nested());
            } else {
                Expr argument = parser.nested();
                arguments.add(startsClause() ? comprehension(argument, argument.span()) : argument);
            }
            separator(")");
        }
        return new Expr.Call(callee, arguments, keywords, in.since(start));
    }

    List<Expr> indices() {
        List<Expr> indices = new ArrayList<>();
        while (!in.accept("]")) {
            Span start = in.peek().span();
            Expr first = in.peek().is(":") ? new Expr.None(start) : parser.nested();
            indices.add(in.peek().is(":") ? slice(first, start) : first);
            separator("]");
        }
        return indices;
    }

    /** The parameters of a {@code def}, or those of a lambda, which a colon ends. */
    List<Stmt.Parameter> parameters(String closer) {
        List<Stmt.Parameter> parameters = new ArrayList<>();
        Stmt.Takes plain = Stmt.Takes.ONE;
        while (!in.accept(closer)) {
            Stmt.Takes takes = in.accept("**") ? Stmt.Takes.OTHER_KEYWORDS : plain;
            if (in.accept("*")) {
                takes = Stmt.Takes.OTHER_POSITIONS;
                plain = Stmt.Takes.KEYWORD;
            }
            if (!in.accept("/")
                    && !(takes == Stmt.Takes.OTHER_POSITIONS && in.peek().is(","))) {
                String name = in.expectName().text();
                Expr type = !closer.equals(":") && in.accept(":") ? parser.nested() : null;
                parameters.add(new Stmt.Parameter(name, takes, type, in.accept("=") ? parser.nested() : null));
            }
            separator(closer);
        }
        return parameters;
    }

    /** The {@code [T: Bound, *Ts, **P]} of a generic definition, if there is one. It says nothing to a kernel. */
    void skipTypeParameters() {
        if (in.accept("[")) {
            parameters("]");
        }
    }

    private Expr slice(Expr first, Span start) {
        List<Expr> bounds = new ArrayList<>(List.of(first));
        while (bounds.size() < 3 && in.accept(":")) {
            Token next = in.peek();
            bounds.add(next.is(":") || next.is(",") || next.is("]") ? new Expr.None(next.span()) : parser.nested());
        }
        return new Expr.Slice(bounds, in.since(start));
    }

    private boolean startsClause() {
        return in.peek().is("for") || in.peek().is("async");
    }

    private Expr comprehension(Expr element, Span start) {
        List<Expr.Clause> clauses = new ArrayList<>();
        while (startsClause()) {
            in.accept("async");
            in.expect("for");
            Expr target = parser.nested(parser::targets);
            in.expect("in");
            Expr iterable = parser.nested(parser::operand);
            List<Expr> conditions = new ArrayList<>();
            while (in.accept("if")) {
                conditions.add(parser.nested(parser::operand));
            }
            clauses.add(new Expr.Clause(target, iterable, conditions));
        }
        return new Expr.Comprehension(element, clauses, in.since(start));
    }

    /** Takes the comma after an item, and tells whether there was one. */
    private boolean separator(String closer) {
        boolean comma = in.accept(",");
        if (!comma && !in.peek().is(closer)) {
            throw in.unexpected("',' or '" + closer + "'");
        }
        return comma;
    }
}
