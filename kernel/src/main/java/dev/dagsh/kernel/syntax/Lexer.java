package dev.dagsh.kernel.syntax;

import dev.dagsh.kernel.syntax.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts Python into tokens. It refuses only damage that hides where statements end, such as an open string. */
final class Lexer {
    private static final Pattern NUMBER = Pattern.compile(
            "0x_?[\\da-f][\\da-f_]*|0o_?[0-7][0-7_]*|0b_?[01][01_]*"
                    + "|(\\d[\\d_]*(\\.(\\d[\\d_]*)?)?|\\.\\d[\\d_]*)(e[+-]?\\d[\\d_]*)?j?",
            Pattern.CASE_INSENSITIVE);
    private static final List<String> LONG_SYMBOLS = List.of(
            "**=", "//=", "<<=", ">>=", "...", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "->", ":=", "+=", "-=",
            "*=", "/=", "%=", "@=", "&=", "|=", "^=");
    private static final char ASCII = 0x7F;
    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";

    private final Source source;
    private final String text;
    private final int end;
    private final Matcher number;
    private final List<List<Token>> lines = new ArrayList<>();
    private final Deque<Token> openBrackets = new ArrayDeque<>();
    private List<Token> tokens = new ArrayList<>();
    private int at;

    private Lexer(Span span) {
        this.source = span.source();
        this.text = source.text();
        this.number = NUMBER.matcher(text);
        this.at = span.start();
        this.end = span.end();
    }

    /** The tokens of each line that has any. A line goes on while a bracket is open. */
    static List<List<Token>> lines(Span span) {
        Lexer lexer = new Lexer(span);
        while (lexer.at < lexer.end) {
            lexer.scan();
        }
        Token open = lexer.openBrackets.peek();
        if (open != null) {
            throw lexer.source.refusal(open.span().start(), "'" + open.text() + "' is never closed");
        }
        lexer.endLine();
        return lexer.lines;
    }

    private void endLine() {
        if (!tokens.isEmpty()) {
            lines.add(tokens);
            tokens = new ArrayList<>();
        }
    }

    private void scan() {
        int start = at;
        char c = text.charAt(at);
        if (c == '\n') {
            at++;
            if (openBrackets.isEmpty()) {
                endLine();
            }
        } else if (isBlank(c)) {
            at++;
        } else if (c == '#') {
            while (peek(0) != '\n') {
                at++;
            }
        } else if (c == '\\') {
            backslash(start);
        } else if (StringLiteral.isQuote(c)) {
            string(start);
        } else if (isDigit(c == '.' ? peek(1) : c) && number.region(at, end).lookingAt()) {
            at = number.end();
            add(Kind.NUMBER, number.group(), start);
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
        String word = text.substring(start, at);
        if (StringLiteral.isQuote(peek(0)) && StringLiteral.isPrefix(word)) {
            string(start);
        } else {
            add(Token.kindOf(word), word, start);
        }
    }

    private void string(int start) {
        at = StringLiteral.at(source, start).end();
        add(Kind.STRING, "\"", start);
    }

    private void symbol(int start) {
        char c = text.charAt(at);
        at += symbolLength();
        if (CLOSERS.indexOf(c) >= 0) {
            close(start, c);
        }
        Token token = add(Kind.SYMBOL, text.substring(start, at), start);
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
            String opener = "'" + open.text() + "' of line " + open.span().line();
            throw source.refusal(start, "'" + closer + "' does not match the " + opener);
        }
    }

    private Token add(Kind kind, String written, int start) {
        Token token = new Token(kind, written, new Span(source, start, at), openBrackets.size());
        tokens.add(token);
        return token;
    }

    /** The end of the text reads as the end of a line. */
    private char peek(int ahead) {
        return at + ahead < end ? text.charAt(at + ahead) : '\n';
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\f' || (c > ASCII && Character.isSpaceChar(c));
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(char c) {
        if (c <= ASCII) {
            return c == '_' || isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        }
        return Character.isSurrogate(c)
                || (Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
    }
}
