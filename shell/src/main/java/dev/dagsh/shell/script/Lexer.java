package dev.dagsh.shell.script;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits commands into tokens. It refuses nothing, so that it also serves for a half-typed line.
 *
 * <p>A statement ends at a line's end or a {@code ;}. A {@code #} that starts a word starts a comment. Quotes and
 * backslashes work as in a POSIX shell, but a quote must close on its line. Square brackets keep the spaces in them.
 */
public final class Lexer {
    private static final Pattern ESCAPE = Pattern.compile("\\\\([nrt\\\\']|u\\p{XDigit}{4})");

    private final String text;
    private int at;
    private @Nullable String problem;

    private Lexer(String text) {
        this.text = text;
    }

    /** The tokens of a text whose lines end in {@code \n}. */
    public static List<Token> tokens(String text) {
        Lexer lexer = new Lexer(text);
        List<Token> tokens = new ArrayList<>();
        for (lexer.at = lexer.pastSpaces(0); lexer.at < text.length(); lexer.at = lexer.pastSpaces(lexer.at)) {
            tokens.add(lexer.token());
        }
        return tokens;
    }

    private Token token() {
        int start = at;
        char first = text.charAt(at);
        if (first == ';' || first == '\n') {
            return new Token(Token.Kind.END, "", start, ++at, null);
        }
        if (first == '#') {
            while (!endsLine(at)) {
                at++;
            }
            return new Token(Token.Kind.COMMENT, "", start, at, null);
        }
        if (atContinuation()) {
            at = Math.min(pastSpaces(at + 1) + 1, text.length());
            return new Token(Token.Kind.CONTINUATION, "", start, at, null);
        }
        problem = null;
        String word = word();
        return new Token(Token.Kind.WORD, word, start, at, problem);
    }

    private String word() {
        StringBuilder word = new StringBuilder();
        int brackets = 0;
        while (!endsLine(at) && !atContinuation()) {
            char c = text.charAt(at);
            if (c == ';' || (brackets == 0 && isSpace(c))) {
                break;
            }
            at++;
            switch (c) {
                case '\'', '"' -> quoted(c, word);
                case '$' -> dollar(word);
                case '\\' -> word.append(text.charAt(at++));
                default -> {
                    brackets = Math.max(0, brackets + (c == '[' ? 1 : c == ']' ? -1 : 0));
                    word.append(isSpace(c) ? ' ' : c);
                }
            }
        }
        if (brackets > 0 && problem == null) {
            problem = "the [ in " + word + " is never closed; add ], or put the word in quotes";
        }
        return word.toString();
    }

    private void quoted(char quote, StringBuilder word) {
        while (!endsLine(at)) {
            char c = text.charAt(at++);
            if (c == quote) {
                return;
            }
            boolean escapes = quote == '"' && c == '\\' && !endsLine(at) && "\"\\".indexOf(text.charAt(at)) >= 0;
            word.append(escapes ? text.charAt(at++) : c);
        }
        problem = "a quote is never closed; add " + quote + " before the end of the line";
    }

    /** Reads {@code $'two\nlines'}, whose escapes can give any character. Another dollar is only a dollar. */
    private void dollar(StringBuilder word) {
        if (!text.startsWith("'", at)) {
            word.append('$');
            return;
        }
        for (at++; !endsLine(at) && text.charAt(at) != '\''; ) {
            Matcher escape = ESCAPE.matcher(text).region(at, text.length());
            if (!escape.lookingAt()) {
                word.append(text.charAt(at++));
                continue;
            }
            String code = escape.group(1);
            word.append(
                    code.length() > 1
                            ? (char) Integer.parseInt(code.substring(1), 16)
                            : "\n\r\t\\'".charAt("nrt\\'".indexOf(code)));
            at = escape.end();
        }
        quoted('\'', word);
    }

    /** Whether the line ends here with a backslash. Spaces after it, which nobody can see, are forgiven. */
    private boolean atContinuation() {
        return text.charAt(at) == '\\' && endsLine(pastSpaces(at + 1));
    }

    private boolean endsLine(int place) {
        return place == text.length() || text.charAt(place) == '\n';
    }

    private int pastSpaces(int from) {
        int place = from;
        while (!endsLine(place) && isSpace(text.charAt(place))) {
            place++;
        }
        return place;
    }

    /** Also what comes with text pasted from a page or joined from files: fixed and zero-width spaces, and a BOM. */
    private static boolean isSpace(char c) {
        return c < 0x80
                ? Character.isWhitespace(c) || c == 0x1a
                : Character.isSpaceChar(c) || c == 0x200b || c == 0xfeff;
    }
}
