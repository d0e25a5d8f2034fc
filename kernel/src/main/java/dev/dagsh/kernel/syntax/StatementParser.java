package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.List;

/** Parses one block. A line that is not Python becomes a {@link Stmt.Broken}, and the rest is still read. */
final class StatementParser {
    /** Room for the blocks around a kernel, as well as those in it. */
    private static final int MAX_NESTING = UnsupportedException.MAX_NESTING + 50;

    private final List<Line> lines;
    private final int nesting;
    private final List<Expr> decorators = new ArrayList<>();
    private int at;

    private StatementParser(List<Line> lines, int nesting) {
        this.lines = lines;
        this.nesting = nesting;
    }

    static List<Stmt> file(Source source) {
        return new StatementParser(Line.read(source), 0).block();
    }

    private List<Stmt> block() {
        List<Stmt> statements = new ArrayList<>();
        while (at < lines.size()) {
            Line line = lines.get(at++);
            try {
                statements.add(statement(line));
            } catch (UnsupportedException damage) {
                statements.add(broken(damage, line));
            }
        }
        return statements;
    }

    private Stmt broken(UnsupportedException damage, Line line) {
        return new Stmt.Broken(damage, line.body().isEmpty() ? List.of() : body(line), line.span());
    }

    private List<Stmt> body(Line header) {
        if (header.body().isEmpty() || nesting >= MAX_NESTING) {
            UnsupportedException damage = header.body().isEmpty()
                    ? UnsupportedException.fatal(header.span(), "expected an indented block after this line")
                    : UnsupportedException.tooDeep(header.span());
            return List.of(new Stmt.Broken(damage, List.of(), header.span()));
        }
        return new StatementParser(header.body(), nesting + 1).block();
    }

    private Stmt statement(Line line) {
        Cursor in = new Cursor(line.tokens());
        ExpressionParser parser = new ExpressionParser(in);
        if (line.isHeader()) {
            in.accept("async");
            return compound(in.next().text(), in, parser, line);
        }
        Stmt statement = new Stmt.Pass(line.span());
        if (in.accept("@")) {
            decorators.add(parser.expression());
        } else {
            statement = new SimpleStatements(in, parser, line.span()).parse();
        }
        in.expectEnd();
        if (!line.body().isEmpty()) {
            throw UnsupportedException.fatal(line.body().get(0).span(), "this line is indented under no block");
        }
        return statement;
    }

    private Stmt compound(String keyword, Cursor in, ExpressionParser parser, Line line) {
        Span span = line.span();
        return switch (keyword) {
            case "if" -> conditional(line);
            case "while" -> new Stmt.While(parser.expression(), after(in, line), span);
            case "for" -> {
                Expr target = parser.targets();
                in.expect("in");
                yield new Stmt.For(target, parser.tuple(), after(in, line), span);
            }
            case "with" -> {
                Expr items = parser.tuple();
                yield new Stmt.With(
                        items instanceof Expr.Sequence ? items.parts() : List.of(items), after(in, line), span);
            }
            case "def" -> function(in, parser, line);
            case "class" -> type(in, parser, line);
            case "case" -> {
                Expr pattern = parser.pattern();
                List<Expr> guard = in.accept("if") ? List.of(parser.expression()) : List.of();
                yield new Stmt.Other(keyword, List.of(pattern), guard, after(in, line), span);
            }
            default -> {
                List<Expr> subject = in.peek().is(":") ? List.of() : List.of(parser.tuple());
                yield new Stmt.Other(keyword, List.of(), subject, after(in, line), span);
            }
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
            otherwise = after(afterKeyword(last), last);
        }
        return new Stmt.If(branches, otherwise, line.span());
    }

    private Stmt.Branch branch(Line line) {
        Cursor in = afterKeyword(line);
        return new Stmt.Branch(new ExpressionParser(in).expression(), after(in, line), line.span());
    }

    /** A function with a damaged signature is still one, so that a kernel is not lost in silence. */
    private Stmt function(Cursor in, ExpressionParser parser, Line line) {
        List<Expr> own = List.copyOf(decorators);
        decorators.clear();
        Token name = in.expectName();
        List<Stmt.Parameter> parameters = List.of();
        Expr returnType = null;
        List<Stmt> body;
        try {
            Brackets brackets = new Brackets(in, parser);
            brackets.skipTypeParameters();
            in.expect("(");
            parameters = brackets.parameters(")");
            returnType = in.accept("->") ? parser.expression() : null;
            body = after(in, line);
        } catch (UnsupportedException damage) {
            body = List.of(broken(damage, line));
        }
        return new Stmt.Def(name.text(), own, parameters, returnType, body, name.span(), line.extent());
    }

    private Stmt type(Cursor in, ExpressionParser parser, Line line) {
        decorators.clear();
        Token name = in.expectName();
        Brackets brackets = new Brackets(in, parser);
        brackets.skipTypeParameters();
        List<Expr> bases = in.accept("(")
                ? brackets.call(new Expr.Name(name.text(), name.span()), name.span())
                        .arguments()
                : List.of();
        return new Stmt.ClassDef(name.text(), bases, after(in, line), line.span());
    }

    /** The block after a header whose colon comes next. */
    private List<Stmt> after(Cursor in, Line header) {
        in.expect(":");
        in.expectEnd();
        return body(header);
    }

    private boolean nextIs(String keyword) {
        return at < lines.size() && lines.get(at).first().is(keyword);
    }

    private static Cursor afterKeyword(Line line) {
        Cursor in = new Cursor(line.tokens());
        in.next();
        return in;
    }
}
