package dev.dagsh.shell.script;

import dev.dagsh.runtime.input.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits a script into statements, reading no further than the line that it needs, so that a program can hold a
 * conversation with dagsh through a pipe.
 */
public final class ScriptReader {
    private final BufferedReader lines;
    private final String name;
    private Iterator<Token> restOfLine = Collections.emptyIterator();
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
        for (Token token = token(); token != null; token = token()) {
            if (token.problem() != null) {
                throw new BadInputException(name.isEmpty() ? token.problem() : place(line) + ": " + token.problem());
            } else if (token.kind() == Token.Kind.WORD) {
                firstLine = words.isEmpty() ? line : firstLine;
                words.add(token.text());
            } else if (token.kind() == Token.Kind.END && !words.isEmpty()) {
                break;
            }
        }
        return words.isEmpty() ? null : new Statement(place(firstLine), words);
    }

    private @Nullable Token token() throws IOException {
        if (!restOfLine.hasNext()) {
            String text = lines.readLine();
            if (text == null) {
                return null;
            }
            line++;
            restOfLine = Lexer.tokens(text + "\n").iterator();
        }
        return restOfLine.next();
    }

    private String place(int number) {
        return name.isEmpty() ? "" : name + ":" + number;
    }
}
