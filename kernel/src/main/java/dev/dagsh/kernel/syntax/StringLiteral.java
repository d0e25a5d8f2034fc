package dev.dagsh.kernel.syntax;

import dev.dagsh.runtime.input.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Scans one string. The fields of an f-string may hold any expression, other strings with the same quotes included. */
final class StringLiteral {
    private static final Set<String> PREFIXES = Set.of("r", "u", "b", "f", "t", "br", "rb", "fr", "rf", "tr", "rt");

    private final Source source;
    private final String text;
    private final int start;
    private final int nesting;
    private final String quotes;
    private final boolean raw;
    private final boolean formatted;
    private final int contentStart;
    private final List<Span> fields = new ArrayList<>();
    private int at;

    private StringLiteral(Source source, int start, int nesting) {
        this.source = source;
        this.text = source.text();
        this.start = start;
        this.nesting = nesting;
        at = start;
        while (!isQuote(text.charAt(at))) {
            at++;
        }
        String prefix = text.substring(start, at).toLowerCase(Locale.ROOT);
        String triple = text.charAt(at) == '"' ? "\"\"\"" : "'''";
        quotes = text.startsWith(triple, at) ? triple : triple.substring(2);
        raw = prefix.contains("r");
        formatted = prefix.contains("f") || prefix.contains("t");
        contentStart = at + quotes.length();
    }

    /** Scans the string whose prefix, or else whose first quote, is at {@code start}. */
    static StringLiteral at(Source source, int start) {
        return new StringLiteral(source, start, 0).scan();
    }

    static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }

    static boolean isPrefix(String word) {
        return PREFIXES.contains(word.toLowerCase(Locale.ROOT));
    }

    int end() {
        return at;
    }

    /** Where the expressions of its fields are. */
    List<Span> fields() {
        return fields;
    }

    /** What stands between its quotes, less the expressions of its fields. */
    String content() {
        StringBuilder content = new StringBuilder();
        int from = contentStart;
        for (Span field : fields) {
            content.append(text, from, field.start());
            from = field.end();
        }
        return content.append(text, from, at - quotes.length()).toString();
    }

    private StringLiteral scan() {
        at = contentStart;
        while (current() != quotes.charAt(0) || !text.startsWith(quotes, at)) {
            char c = text.charAt(at++);
            if (c == '\n' && quotes.length() == 1) {
                throw neverClosed();
            } else if (c == '\\') {
                escape();
            } else if (c == '{' && formatted) {
                if (current() == '{') {
                    at++;
                } else {
                    field(nesting + 1);
                }
            }
        }
        at += quotes.length();
        return this;
    }

    private void escape() {
        if (formatted && !raw && text.startsWith("N{", at)) {
            at += 2;
        } else if (current() != '{') {
            at++;
        }
    }

    /** Passes over {@code expression=!r:format} and the closing brace. The format may have fields of its own. */
    private void field(int level) {
        if (level > UnsupportedException.MAX_NESTING) {
            throw source.refusal(at, "f-strings nest past the limit of " + UnsupportedException.MAX_NESTING);
        }
        int from = at;
        expression(level);
        fields.add(new Span(source, from, at));
        while (current() != '}') {
            if (text.startsWith(quotes, at)) {
                throw neverClosed();
            }
            if (text.charAt(at++) == '{') {
                field(level + 1);
            }
        }
        at++;
    }

    private void expression(int level) {
        int depth = 0;
        while (true) {
            char c = current();
            if ("=!<>".indexOf(c) >= 0 && text.startsWith("=", at + 1)) {
                at += 2;
            } else if (depth <= 0 && "}:!=".indexOf(c) >= 0) {
                return;
            } else if (isQuote(c)) {
                at = new StringLiteral(source, prefixStart(), level).scan().end();
            } else if (c == '#') {
                while (current() != '\n') {
                    at++;
                }
            } else {
                depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
                at++;
            }
        }
    }

    private int prefixStart() {
        int word = at;
        while (Character.isLetter(text.charAt(word - 1))) {
            word--;
        }
        return isPrefix(text.substring(word, at)) ? word : at;
    }

    private char current() {
        if (at >= text.length()) {
            throw neverClosed();
        }
        return text.charAt(at);
    }

    private BadInputException neverClosed() {
        return source.refusal(start, "this string is never closed");
    }
}
