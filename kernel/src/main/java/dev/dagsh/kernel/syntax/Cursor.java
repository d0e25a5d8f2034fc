package dev.dagsh.kernel.syntax;

import java.util.List;

/** A reading position in the tokens of one line. */
final class Cursor {
    private final Source source;
    private final List<Token> tokens;
    private final Token end;
    private int at;

    /** {@code tokens} must not be empty. */
    Cursor(Source source, List<Token> tokens) {
        int last = tokens.get(tokens.size() - 1).span().end();
        this.source = source;
        this.tokens = tokens;
        this.end = new Token(Token.Kind.END_OF_LINE, "", new Span(last, last), 0);
    }

    Source source() {
        return source;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return at + ahead < tokens.size() ? tokens.get(at + ahead) : end;
    }

    Token next() {
        Token token = peek();
        at = Math.min(at + 1, tokens.size());
        return token;
    }

    boolean atEnd() {
        return at == tokens.size();
    }

    boolean accept(String text) {
        boolean found = peek().is(text);
        if (found) {
            at++;
        }
        return found;
    }

    void expect(String text) {
        if (!accept(text)) {
            throw unexpected("'" + text + "'");
        }
    }

    Token expectName() {
        if (!peek().isName()) {
            throw unexpected("a name");
        }
        return next();
    }

    void expectEnd() {
        if (!atEnd()) {
            throw unexpected("the end of the line");
        }
    }

    /** Passes over tokens until one of {@code stops} at a bracket depth, or until that bracket closes. */
    List<Token> skipUntil(int depth, List<String> stops) {
        int start = at;
        while (!atEnd() && peek().depth() >= depth && !(peek().depth() == depth && stops.contains(peek().text()))) {
            at++;
        }
        return tokens.subList(start, at);
    }

    /** From {@code start} through the last token read. */
    Span since(Span start) {
        return start.through(tokens.get(at - 1).span());
    }

    /** Names the Python feature that the next token begins, or else says what should have come. */
    UnsupportedException unexpected(String expected) {
        Token found = peek();
        String feature = switch (found.text()) {
            case "for" -> found.depth() > 0 ? "a comprehension" : "";
            case ":" -> found.depth() > 0 ? "a slice" : "";
            case "*", "**" -> "unpacking with '" + found.text() + "'";
            case "{" -> "a dictionary or set";
            case "is", "in", ":=", "lambda", "yield", "await", "..." -> "'" + found.text() + "'";
            case "not" -> peek(1).is("in") ? "'not in'" : "";
            default -> "";
        };
        if (!feature.isEmpty()) {
            return UnsupportedException.feature(found.span(), feature);
        }
        String what = atEnd() ? "the end of the line" : "'" + source.quote(found.span()) + "'";
        return new UnsupportedException(found.span(), "expected " + expected + " but found " + what);
    }
}
