package dev.dagsh.kernel.syntax;

import dev.dagsh.runtime.input.BadInputException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Reads number and string tokens. */
final class Literals {
    private static final int MAX_DIGITS = 400;

    private Literals() {}

    static Expr number(Token token) {
        String digits = token.text().replace("_", "").toLowerCase(Locale.ROOT);
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 10;
        if (digits.endsWith("j") || digits.length() > MAX_DIGITS) {
            return new Expr.Other("the number " + token.span().quote(), List.of(), token.span());
        }
        if (radix == 10 && (digits.contains(".") || digits.contains("e"))) {
            return new Expr.Real(Double.parseDouble(digits), token.span());
        }
        BigInteger value = new BigInteger(radix == 10 ? digits : digits.substring(2), radix);
        return value.bitLength() <= Long.SIZE
                ? new Expr.Int(value.longValue(), token.span())
                : new Expr.Real(value.doubleValue(), token.span());
    }

    /** Reads the next run of adjacent strings. {@code parser} reads the tokens of an f-string's field. */
    static Expr strings(Cursor in, Function<List<Token>, Expr> parser) {
        Span start = in.peek().span();
        StringBuilder text = new StringBuilder();
        List<Expr> fields = new ArrayList<>();
        while (in.peek().kind() == Token.Kind.STRING) {
            StringLiteral string =
                    StringLiteral.at(start.source(), in.next().span().start());
            text.append(string.content());
            for (Span field : string.fields()) {
                fields.add(parser.apply(fieldTokens(field)));
            }
        }
        return new Expr.Text(text.toString(), fields, in.since(start));
    }

    private static List<Token> fieldTokens(Span field) {
        List<Token> tokens = new ArrayList<>();
        try {
            Lexer.lines(field).forEach(tokens::addAll);
        } catch (BadInputException damaged) {
            tokens.clear();
        }
        if (tokens.isEmpty()) {
            throw UnsupportedException.fatal(field, "this field of an f-string holds no expression");
        }
        return tokens;
    }
}
