package dev.dagsh.kernel.syntax;

import dev.dagsh.runtime.input.BadInputException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads number and string tokens. */
final class Literals {
    private static final int MAX_DIGITS = 400;
    private static final Pattern REAL = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?");

    private Literals() {}

    static Expr number(Source source, Token token) {
        String digits = token.text().replace("_", "").toLowerCase(Locale.ROOT);
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 10;
        String body = radix == 10 ? digits : digits.substring(2);
        if (!body.isEmpty() && body.length() <= MAX_DIGITS) {
            if (isInteger(body, radix)) {
                BigInteger value = new BigInteger(body, radix);
                return value.bitLength() <= Long.SIZE
                        ? new Expr.Int(value.longValue(), token.span())
                        : new Expr.Real(value.doubleValue(), token.span());
            }
            if (REAL.matcher(digits).matches()) {
                return new Expr.Real(Double.parseDouble(digits), token.span());
            }
        }
        throw UnsupportedException.feature(token.span(), "the number " + source.quote(token.span()));
    }

    private static boolean isInteger(String digits, int radix) {
        for (int i = 0; i < digits.length(); i++) {
            if (Character.digit(digits.charAt(i), radix) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Reads the next run of adjacent strings. {@code parser} reads the tokens of an f-string's field. */
    static Expr strings(Cursor in, Function<List<Token>, Expr> parser) {
        Span start = in.peek().span();
        StringBuilder text = new StringBuilder();
        List<Expr> fields = new ArrayList<>();
        while (in.peek().kind() == Token.Kind.STRING) {
            for (Span field : append(in.next(), text)) {
                fields.add(parser.apply(fieldTokens(in.source(), field)));
            }
        }
        return new Expr.Text(text.toString(), fields, in.since(start));
    }

    /** Adds a string's text, and returns where the expressions of its fields are. */
    private static List<Span> append(Token token, StringBuilder text) {
        String raw = token.text();
        char quote = raw.charAt(raw.length() - 1);
        int prefix = raw.indexOf(quote);
        int quotes = raw.startsWith(String.valueOf(quote).repeat(3), prefix) ? 3 : 1;
        boolean formatted = raw.substring(0, prefix).toLowerCase(Locale.ROOT).contains("f");
        int end = raw.length() - quotes;
        List<Span> fields = new ArrayList<>();
        int at = prefix + quotes;
        while (at < end) {
            char c = raw.charAt(at++);
            text.append(c);
            if (formatted && c == '{' && raw.charAt(at) == '{') {
                text.append(raw.charAt(at++));
            } else if (formatted && c == '{') {
                int fieldEnd = fieldEnd(raw, at, end);
                fields.add(new Span(token.span().start() + at, token.span().start() + fieldEnd));
                at = fieldEnd;
            }
        }
        return fields;
    }

    /** A field's expression ends at its closing brace, or where {@code =}, {@code !r} or a format begins. */
    private static int fieldEnd(String raw, int start, int end) {
        int depth = 0;
        int at = start;
        while (at < end) {
            char c = raw.charAt(at);
            boolean comparison = "=!<>".indexOf(c) >= 0 && raw.charAt(at + 1) == '=';
            if (depth <= 0 && !comparison && "}:!=".indexOf(c) >= 0) {
                return at;
            }
            depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
            at += comparison ? 2 : 1;
        }
        return end;
    }

    private static List<Token> fieldTokens(Source source, Span field) {
        List<Token> tokens;
        try {
            tokens = Lexer.tokens(source, field).stream()
                    .filter(token -> token.kind() != Token.Kind.END_OF_LINE)
                    .toList();
        } catch (BadInputException damaged) {
            tokens = List.of();
        }
        if (tokens.isEmpty()) {
            throw new UnsupportedException(field, "this field of an f-string holds no expression");
        }
        return tokens;
    }
}
