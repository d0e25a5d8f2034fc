package dev.dagsh.kernel.syntax;

import dev.dagsh.kernel.syntax.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Cuts Python into tokens. It refuses only damage that hides where statements end, such as an open string. */
final class Lexer {
    private static final Set<String> STRING_PREFIXES =
            Set.of("r", "u", "b", "f", "t", "br", "rb", "fr", "rf", "tr", "rt");
    private static final List<String> LONG_SYMBOLS = List.of(
            "**=", "//=", "<<=", ">>=", "...", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "->", ":=", "+=", "-=",
            "*=", "/=", "%=", "@=", "&=", "|=", "^=");
    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";

    private final Source source;
    private final String text;
    private final int end;
    private final List<Token> tokens = new ArrayList<>();
    private final Deque<Token> openBrackets = new ArrayDeque<>();
    private int at;

    private Lexer(Source source, Span span) {
        this.source = source;
        this.text = source.text();
        this.at = span.start();
        this.end = span.end();
    }

    static List<Token> tokens(Source source, Span span) {
        Lexer lexer = new Lexer(source, span);
        while (lexer.at < lexer.end) {
            lexer.scan();
        }
        Token open = lexer.openBrackets.peek();
        if (open != null) {
            throw source.refusal(open.span().start(), "'" + open.text() + "' is never closed");
        }
        return lexer.tokens;
    }

    private void scan() {
        int start = at;
        char c = text.charAt(at);
        if (c == '\n') {
            at++;
            if (openBrackets.isEmpty()) {
                add(Kind.END_OF_LINE, start);
            }
        } else if (isBlank(c)) {
            at++;
        } else if (c == '#') {
            while (peek(0) != '\n') {
                at++;
            }
        } else if (c == '\\') {
            backslash(start);
        } else if (isQuote(c)) {
            string(start);
        } else if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
            number(start);
        } else if (isWordPart(c)) {
            word(start);
        } else if (Character.isISOControl(c)) {
            throw source.refusal(at, String.format("control character U+%04X; is this a Python file?", (int) c));
        } else {
            symbol(start);
        }
    }

    private void backslash(int start) {
        int ahead = 1;
        while (isBlank(peek(ahead))) {
            ahead++;
        }
        if (peek(ahead) == '\n') {
            at += ahead + 1;
        } else {
            symbol(start);
        }
    }

    private void word(int start) {
        while (isWordPart(peek(0))) {
            at++;
        }
        if (isQuote(peek(0))
                && STRING_PREFIXES.contains(text.substring(start, at).toLowerCase(Locale.ROOT))) {
            string(start);
        } else {
            add(Kind.WORD, start);
        }
    }

    private void number(int start) {
        boolean hexadecimal = Character.toLowerCase(peek(1)) == 'x';
        while (isWordPart(peek(0)) || peek(0) == '.') {
            boolean exponent = !hexadecimal && Character.toLowerCase(peek(0)) == 'e';
            at += exponent && (peek(1) == '+' || peek(1) == '-') ? 2 : 1;
        }
        add(Kind.NUMBER, start);
    }

    private void string(int start) {
        String quote = text.substring(at, at + 1);
        String closer = text.startsWith(quote.repeat(3), at) ? quote.repeat(3) : quote;
        at += closer.length();
        while (at + closer.length() > end || !text.startsWith(closer, at)) {
            if (at >= end || (peek(0) == '\n' && closer.length() == 1)) {
                throw source.refusal(start, "this string is never closed");
            }
            at += peek(0) == '\\' ? 2 : 1;
        }
        at += closer.length();
        add(Kind.STRING, start);
    }

    private void symbol(int start) {
        char c = text.charAt(at);
        at += symbolLength();
        if (CLOSERS.indexOf(c) >= 0) {
            close(start, c);
        }
        Token token = add(Kind.SYMBOL, start);
        if (OPENERS.indexOf(c) >= 0) {
            openBrackets.push(token);
        }
    }

    private int symbolLength() {
        if ("=*/<>.".indexOf(peek(1)) >= 0) {
            for (String symbol : LONG_SYMBOLS) {
                if (at + symbol.length() <= end && text.startsWith(symbol, at)) {
                    return symbol.length();
                }
            }
        }
        return 1;
    }

    private void close(int start, char closer) {
        Token open = openBrackets.poll();
        if (open == null) {
            throw source.refusal(start, "'" + closer + "' closes nothing");
        }
        if (OPENERS.indexOf(open.text()) != CLOSERS.indexOf(closer)) {
            String opener = "'" + open.text() + "' of line " + source.line(open.span());
            throw source.refusal(start, "'" + closer + "' does not match the " + opener);
        }
    }

    private Token add(Kind kind, int start) {
        Token token = new Token(kind, text.substring(start, at), new Span(start, at), openBrackets.size());
        tokens.add(token);
        return token;
    }

    /** The end of the text reads as the end of a line. */
    private char peek(int ahead) {
        return at + ahead < end ? text.charAt(at + ahead) : '\n';
    }

    private static boolean isBlank(char c) {
        return c == '\t' || c == '\f' || c == '\uFEFF' || Character.isSpaceChar(c);
    }

    private static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(char c) {
        return Character.isSurrogate(c)
                || (Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
    }
}
