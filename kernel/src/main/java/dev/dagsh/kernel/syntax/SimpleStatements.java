package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses a statement that has no block under it. */
final class SimpleStatements {
    private final Cursor in;
    private final ExpressionParser parser;
    private final Span span;

    SimpleStatements(Cursor in, ExpressionParser parser, Span span) {
        this.in = in;
        this.parser = parser;
        this.span = span;
    }

    Stmt parse() {
        String keyword = in.peek().text();
        if (in.peek().isName()) {
            return keyword.equals("type") && in.peek(1).isName() ? typeAlias() : assignment();
        }
        if (in.accept("pass")) {
            return new Stmt.Pass(span);
        }
        if (in.accept("break") || in.accept("continue")) {
            return new Stmt.Jump(keyword.equals("break"), span);
        }
        if (in.accept("return")) {
            Expr value = in.atEnd() ? null : parser.tuple();
            return new Stmt.Return(value instanceof Expr.None ? null : value, span);
        }
        if (in.accept("assert")) {
            return new Stmt.Assert(oneOrTwo(","), span);
        }
        if (in.accept("raise")) {
            return new Stmt.Other(keyword, List.of(), in.atEnd() ? List.of() : oneOrTwo("from"), List.of(), span);
        }
        if (in.accept("del")) {
            return new Stmt.Other(keyword, List.of(parser.tuple()), List.of(), List.of(), span);
        }
        if (in.accept("global") || in.accept("nonlocal")) {
            return new Stmt.Outer(names(","), keyword.equals("global"), span);
        }
        return in.accept("import") ? modules() : in.accept("from") ? members() : assignment();
    }

    private Stmt assignment() {
        Expr value = parser.tuple();
        if (in.peek().isAugmentedAssignment()) {
            String operator = in.next().text();
            return new Stmt.Augment(value, operator.substring(0, operator.length() - 1), parser.tuple(), span);
        }
        if (in.accept(":")) {
            Expr type = parser.expression();
            return in.accept("=")
                    ? new Stmt.Assign(List.of(value), type, parser.tuple(), span)
                    : new Stmt.Declare(value, type, span);
        }
        List<Expr> targets = new ArrayList<>();
        while (in.accept("=")) {
            targets.add(value);
            value = parser.tuple();
        }
        if (!targets.isEmpty()) {
            return new Stmt.Assign(targets, null, value, span);
        }
        boolean inert = (value instanceof Expr.Text || value instanceof Expr.Other)
                && value.parts().isEmpty();
        return inert ? new Stmt.Pass(span) : new Stmt.Evaluate(value, span);
    }

    private Stmt typeAlias() {
        in.next();
        Token name = in.next();
        new Brackets(in, parser).skipTypeParameters();
        in.expect("=");
        return new Stmt.Assign(List.of(new Expr.Name(name.text(), name.span())), null, parser.expression(), span);
    }

    /** {@code import a.b} binds {@code a}, and {@code import a.b as c} binds {@code c} to {@code a.b}. */
    private Stmt modules() {
        Map<String, Binding.Imported> bound = new LinkedHashMap<>();
        do {
            List<String> path = names(".");
            if (in.accept("as")) {
                bound.put(in.expectName().text(), new Binding.Imported(0, path, null));
            } else {
                bound.put(path.get(0), new Binding.Imported(0, path.subList(0, 1), null));
            }
        } while (in.accept(","));
        return new Stmt.Import(bound, span);
    }

    private Stmt members() {
        int dots = 0;
        while (in.peek().is(".") || in.peek().is("...")) {
            dots += in.next().text().length();
        }
        List<String> path = dots > 0 && in.peek().is("import") ? List.of() : names(".");
        in.expect("import");
        if (in.accept("*")) {
            return new Stmt.Import(Map.of("*", new Binding.Imported(dots, path, null)), span);
        }
        Map<String, Binding.Imported> bound = new LinkedHashMap<>();
        boolean bracketed = in.accept("(");
        do {
            String member = in.expectName().text();
            bound.put(in.accept("as") ? in.expectName().text() : member, new Binding.Imported(dots, path, member));
        } while (in.accept(",") && !in.peek().is(")"));
        if (bracketed) {
            in.expect(")");
        }
        return new Stmt.Import(bound, span);
    }

    private List<String> names(String separator) {
        List<String> names = new ArrayList<>();
        do {
            names.add(in.expectName().text());
        } while (in.accept(separator));
        return names;
    }

    private List<Expr> oneOrTwo(String separator) {
        Expr first = parser.expression();
        return in.accept(separator) ? List.of(first, parser.expression()) : List.of(first);
    }
}
