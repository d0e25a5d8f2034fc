package dev.dagsh.shell.repl;

import dev.dagsh.shell.script.Lexer;
import dev.dagsh.shell.script.Token;
import java.util.ArrayList;
import java.util.List;

/** The statements and comments of a half-typed line. */
final class Outline {
    private final String line;
    private final List<Token> tokens;

    Outline(String line) {
        this.line = line;
        tokens = Lexer.tokens(line);
    }

    /** The words of each. The last statement may have none. */
    List<List<Word>> statements() {
        List<List<Word>> statements = new ArrayList<>(List.of(new ArrayList<>()));
        for (Token token : tokens) {
            if (token.kind() == Token.Kind.END) {
                statements.add(new ArrayList<>());
            } else if (token.kind() == Token.Kind.WORD) {
                statements.get(statements.size() - 1).add(new Word(token.text(), token.start(), token.end()));
            }
        }
        return statements;
    }

    List<Token> comments() {
        return tokens.stream()
                .filter(token -> token.kind() == Token.Kind.COMMENT)
                .toList();
    }

    boolean endsInComment() {
        return endsIn(Token.Kind.COMMENT);
    }

    /** Whether it ends with a backslash that asks for another line. */
    boolean goesOn() {
        return endsIn(Token.Kind.CONTINUATION) && !line.endsWith("\n");
    }

    /** The last statement. Its last word is the one being typed, which is empty after a space. */
    List<Word> unfinished() {
        if (endsInComment()) {
            return List.of(new Word("", line.length(), line.length()));
        }
        // The word being typed is the one that another letter would join.
        List<List<Word>> statements = new Outline(line + "x").statements();
        List<Word> words = statements.get(statements.size() - 1);
        Word last = words.remove(words.size() - 1);
        words.add(new Word(last.text().substring(0, last.text().length() - 1), last.start(), line.length()));
        return words;
    }

    private boolean endsIn(Token.Kind kind) {
        return !tokens.isEmpty() && tokens.get(tokens.size() - 1).kind() == kind;
    }
}
