package dev.dagsh.shell.repl;

import java.util.ArrayList;
import java.util.List;

/**
 * Where the statements, words and comments of a half-typed line are. It follows the rules of
 * {@link dev.dagsh.shell.script.ScriptReader}, but keeps positions, and lets a quote or a bracket stay open.
 */
final class Outline {
    private final String line;
    private final List<List<Word>> statements = new ArrayList<>();
    private final List<Word> comments = new ArrayList<>();
    private List<Word> current = new ArrayList<>();
    private int at;

    Outline(String line) {
        this.line = line;
        statements.add(current);
        while (at < line.length()) {
            char c = line.charAt(at);
            if (line.startsWith("\\\n", at)) {
                at += 2;
            } else if (c == ';' || c == '\n') {
                current = new ArrayList<>();
                statements.add(current);
                at++;
            } else if (Character.isWhitespace(c)) {
                at++;
            } else if (c == '#') {
                comments.add(comment());
            } else {
                current.add(word());
            }
        }
    }

    List<List<Word>> statements() {
        return statements;
    }

    List<Word> comments() {
        return comments;
    }

    boolean endsInComment() {
        return !comments.isEmpty() && comments.get(comments.size() - 1).end() == line.length();
    }

    /** The last statement. Its last word is the one being typed, which is empty after a space. */
    List<Word> unfinished() {
        List<Word> words = new ArrayList<>(current);
        if (words.isEmpty() || words.get(words.size() - 1).end() < line.length()) {
            words.add(new Word("", line.length(), line.length()));
        }
        return words;
    }

    private Word comment() {
        int start = at;
        int lineEnd = line.indexOf('\n', at);
        at = lineEnd < 0 ? line.length() : lineEnd;
        return new Word(line.substring(start, at), start, at);
    }

    private Word word() {
        int start = at;
        StringBuilder text = new StringBuilder();
        char quote = 0;
        int brackets = 0;
        for (; at < line.length() && line.charAt(at) != '\n' && !line.startsWith("\\\n", at); at++) {
            char c = line.charAt(at);
            if (c == '\\' && quote != '\'' && at + 1 < line.length()) {
                text.append(line.charAt(++at));
            } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else if (quote == 0 && (c == ';' || (brackets == 0 && Character.isWhitespace(c)))) {
                break;
            } else {
                brackets = quote != 0 ? brackets : Math.max(0, brackets + (c == '[' ? 1 : c == ']' ? -1 : 0));
                text.append(c);
            }
        }
        return new Word(text.toString(), start, at);
    }
}
