package dev.dagsh.shell.script;

import dev.dagsh.runtime.input.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits a script into statements, reading no further than the line that it needs, so that a program can hold a
 * conversation with dagsh through a pipe.
 *
 * <p>A statement ends at a line's end or a {@code ;}. A {@code #} that starts a word starts a comment. Quotes and
 * backslashes work as in a POSIX shell, but a quote must close on its line. Square brackets keep the spaces in them.
 */
public final class ScriptReader {
    private static final Pattern ESCAPE = Pattern.compile("\\\\([nrt\\\\']|u\\p{XDigit}{4})");

    private final BufferedReader lines;
    private final String name;
    private String text = "";
    private int at;
    private int line;

    /** @param name what messages call the script; empty for a line at the prompt, which needs no place */
    public ScriptReader(BufferedReader lines, String name) {
        this.lines = lines;
        this.name = name;
    }

    /** The next statement, or null at the end. */
    public @Nullable Statement next() throws IOException {
        List<String> words = new ArrayList<>();
        int firstLine = line;
        while (true) {
            skipSpaces();
            if (atContinuation()) {
                nextLine();
            } else if (at < text.length() && text.charAt(at) != '#' && text.charAt(at) != ';') {
                firstLine = words.isEmpty() ? line : firstLine;
                words.add(word());
            } else if (!words.isEmpty()) {
                return new Statement(name.isEmpty() ? "" : name + ":" + firstLine, words);
            } else if (at < text.length() && text.charAt(at) == ';') {
                at++;
            } else if (!nextLine()) {
                return null;
            }
        }
    }

    private boolean nextLine() throws IOException {
        line++;
        String next = lines.readLine();
        text = next == null ? "" : next;
        at = 0;
        return next != null;
    }

    private void skipSpaces() {
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
    }

    /** Whether the line ends here with a backslash. Spaces after it, which nobody can see, are forgiven. */
    private boolean atContinuation() {
        if (at == text.length() || text.charAt(at) != '\\') {
            return false;
        }
        int rest = at + 1;
        while (rest < text.length() && isSpace(text.charAt(rest))) {
            rest++;
        }
        return rest == text.length();
    }

    private String word() {
        StringBuilder word = new StringBuilder();
        int brackets = 0;
        while (at < text.length() && !atContinuation()) {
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
        if (brackets > 0) {
            throw refusal("the [ in " + word + " is never closed; add ], or put the word in quotes");
        }
        return word.toString();
    }

    private void quoted(char quote, StringBuilder word) {
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == quote) {
                return;
            }
            boolean escapes = quote == '"' && c == '\\' && at < text.length() && "\"\\".indexOf(text.charAt(at)) >= 0;
            word.append(escapes ? text.charAt(at++) : c);
        }
        throw refusal("a quote is never closed; add " + quote + " before the end of the line");
    }

    /** Reads {@code $'two\nlines'}, whose escapes can give any character. Another dollar is only a dollar. */
    private void dollar(StringBuilder word) {
        if (!text.startsWith("'", at)) {
            word.append('$');
            return;
        }
        for (at++; at < text.length() && text.charAt(at) != '\''; ) {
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

    private BadInputException refusal(String cause) {
        return new BadInputException(name.isEmpty() ? cause : name + ":" + line + ": " + cause);
    }

    /** Also what comes with text pasted from a page or joined from files: fixed and zero-width spaces, and a BOM. */
    private static boolean isSpace(char c) {
        return c < 0x80
                ? Character.isWhitespace(c) || c == 0x1a
                : Character.isSpaceChar(c) || c == 0x200b || c == 0xfeff;
    }
}
