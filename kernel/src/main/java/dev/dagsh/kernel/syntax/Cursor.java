package dev.dagsh.kernel.syntax;

import java.util.List;

/** A reading position in the tokens of one line. */
final class Cursor {

    private final List<Token> tokens;
    private final Token end;
    private int at;

    /** {@code tokens} must not be empty. */
    Cursor(List<Token> tokens) {
        Span last = tokens.get(tokens.size() - 1).span();
        this.tokens = tokens;
        this.end = new Token(Token.Kind.END_OF_LINE, "", new Span(last.source(), last.end(), last.end()), 0);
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

    /** From {@code start} through the last token read. */
    Span since(Span start) {
        return start.through(tokens.get(at - 1).span());
    }

    UnsupportedException unexpected(String expected) {
        Span found = peek().span();
        String what = atEnd() ? "the end of the line" : "'" + found.quote() + "'";
        return UnsupportedException.fatal(found, "expected " + expected + " but found " + what);
    }
}
