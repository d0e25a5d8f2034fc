package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.List;

/** Parses one block of a function's body. */
final class StatementParser {
    private final Source source;
    private final List<Line> lines;
    private final int nesting;
    private int at;

    private StatementParser(Source source, List<Line> lines, int nesting) {
        this.source = source;
        this.lines = lines;
        this.nesting = nesting;
    }

    /** The statements under {@code header}, which is itself inside {@code nesting} blocks of the function. */
    static List<Stmt> body(Source source, Line header, int nesting) {
        if (header.body().isEmpty()) {
            throw new UnsupportedException(header.span(), "expected an indented block after this line");
        }
        if (nesting > UnsupportedException.MAX_NESTING) {
            throw UnsupportedException.tooDeep(header.span());
        }
        StatementParser parser = new StatementParser(source, header.body(), nesting);
        List<Stmt> statements = new ArrayList<>();
        while (parser.at < parser.lines.size()) {
            statements.add(parser.statement(parser.lines.get(parser.at++)));
        }
        return statements;
    }

    private Stmt statement(Line line) {
        Token first = line.first();
        return switch (first.text()) {
            case "if" -> conditional(line);
            case "while" -> {
                Stmt.Branch loop = branch(line);
                yield new Stmt.While(loop.condition(), loop.body(), line.span());
            }
            case "for" -> forLoop(line);
            case "else", "elif" ->
                throw UnsupportedException.feature(first.span(), "'" + first.text() + "' without 'if'");
            case "with", "try", "def", "class", "import", "from", "global", "nonlocal", "del", "raise", "async" ->
                throw UnsupportedException.feature(first.span(), "'" + first.text() + "'");
            case "@" -> throw UnsupportedException.feature(first.span(), "a nested function");
            default -> simple(line);
        };
    }

    private Stmt conditional(Line line) {
        List<Stmt.Branch> branches = new ArrayList<>(List.of(branch(line)));
        while (nextIs("elif")) {
            branches.add(branch(lines.get(at++)));
        }
        List<Stmt> otherwise = List.of();
        if (nextIs("else")) {
            Line last = lines.get(at++);
            otherwise = block(last, afterKeyword(last));
        }
        return new Stmt.If(branches, otherwise, line.span());
    }

    private Stmt.Branch branch(Line line) {
        Cursor in = afterKeyword(line);
        return new Stmt.Branch(new ExpressionParser(in).expression(), block(line, in), line.span());
    }

    private Stmt forLoop(Line line) {
        Cursor in = afterKeyword(line);
        ExpressionParser parser = new ExpressionParser(in);
        Expr target = parser.tuple();
        in.expect("in");
        return new Stmt.For(target, parser.tuple(), block(line, in), line.span());
    }

    private List<Stmt> block(Line header, Cursor in) {
        in.expect(":");
        return body(source, header, nesting + 1);
    }

    private Stmt simple(Line line) {
        Cursor in = new Cursor(source, line.tokens());
        Stmt statement = simple(in, line.span());
        in.expectEnd();
        if (!line.body().isEmpty()) {
            throw new UnsupportedException(line.body().get(0).span(), "this line is indented under no block");
        }
        return statement;
    }

    private static Stmt simple(Cursor in, Span span) {
        ExpressionParser parser = new ExpressionParser(in);
        if (in.accept("pass")) {
            return new Stmt.Pass(span);
        }
        if (in.peek().is("break") || in.peek().is("continue")) {
            return new Stmt.Jump(in.next().is("break"), span);
        }
        if (in.accept("return")) {
            return new Stmt.Return(in.atEnd() || in.accept("None") ? null : parser.tuple(), span);
        }
        if (in.accept("assert")) {
            return new Stmt.Assert(parser.expression(), in.accept(",") ? parser.expression() : null, span);
        }
        return assignment(in, parser, span);
    }

    private static Stmt assignment(Cursor in, ExpressionParser parser, Span span) {
        Expr value = parser.tuple();
        if (in.peek().isAugmentedAssignment()) {
            String operator = in.next().text();
            return new Stmt.Augment(value, operator.substring(0, operator.length() - 1), parser.tuple(), span);
        }
        if (in.accept(":")) {
            Expr type = parser.expression();
            in.expect("=");
            return new Stmt.Assign(List.of(value), type, parser.tuple(), span);
        }
        List<Expr> targets = new ArrayList<>();
        while (in.accept("=")) {
            targets.add(value);
            value = parser.tuple();
        }
        return targets.isEmpty() ? new Stmt.Evaluate(value, span) : new Stmt.Assign(targets, null, value, span);
    }

    private boolean nextIs(String keyword) {
        return at < lines.size() && lines.get(at).first().is(keyword);
    }

    private Cursor afterKeyword(Line line) {
        Cursor in = new Cursor(source, line.tokens());
        in.next();
        return in;
    }
}
