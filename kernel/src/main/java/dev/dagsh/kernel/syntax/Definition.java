package dev.dagsh.kernel.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code @qd.kernel} or {@code @qd.func}. It is parsed on first use, so an unused one can hold anything. */
public final class Definition {
    /** A {@code type} or {@code fallback} is null if it is absent, or is Python that kernels cannot use. */
    public record Parameter(
            String name, @Nullable Expr type, @Nullable Expr fallback) {}

    public record Parsed(
            List<Parameter> parameters, @Nullable Expr returnType, List<Stmt> body) {}

    private final Source source;
    private final Line header;
    private final Scope scope;
    private @Nullable Parsed parsed;

    Definition(Source source, Line header, Scope scope) {
        this.source = source;
        this.header = header;
        this.scope = scope;
    }

    public String name() {
        return header.tokens().get(1).text();
    }

    public Span span() {
        return header.tokens().get(1).span();
    }

    /** Where its outer names come from. */
    public Scope scope() {
        return scope;
    }

    /** The signature and body, or an {@link UnsupportedException}. */
    public Parsed parse() {
        if (parsed == null) {
            Cursor in = new Cursor(source, header.tokens());
            in.expect("def");
            in.expectName();
            List<Parameter> parameters = parameters(in);
            Expr returnType = in.accept("->") ? readable(in.skipUntil(0, List.of(":"))) : null;
            in.expect(":");
            parsed = new Parsed(parameters, returnType, StatementParser.body(source, header, 0));
        }
        return parsed;
    }

    private List<Parameter> parameters(Cursor in) {
        List<Parameter> parameters = new ArrayList<>();
        in.expect("(");
        while (!in.accept(")")) {
            if (in.peek().is("/") || (in.peek().is("*") && in.peek(1).is(","))) {
                in.next();
            } else {
                String name = in.expectName().text();
                Expr type = in.accept(":") ? readable(in.skipUntil(1, List.of(",", "="))) : null;
                Expr fallback = in.accept("=") ? readable(in.skipUntil(1, List.of(","))) : null;
                parameters.add(new Parameter(name, type, fallback));
            }
            if (!in.peek().is(")")) {
                in.expect(",");
            }
        }
        return parameters;
    }

    private @Nullable Expr readable(List<Token> tokens) {
        return ExpressionParser.tryParse(source, tokens);
    }
}
