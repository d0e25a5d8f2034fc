package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.shell.script.Lexer;
import dev.dagsh.shell.script.Token;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Runs what was typed at the prompt. Here alone, a command may end in {@code > FILE}, or in {@code | COMMAND}, which
 * takes the rest of its line. Scripts never come this way, and so start no process.
 */
final class TypedLine {
    private final Session session;

    TypedLine(Session session) {
        this.session = session;
    }

    void run(String text) {
        for (String rest = text; !rest.isEmpty(); ) {
            rest = runFirstStatement(rest);
        }
    }

    /** Returns what is left of the text. */
    private String runFirstStatement(String text) {
        List<Token> tokens = Lexer.tokens(text);
        List<Token> statement = tokens.stream()
                .takeWhile(token -> token.kind() != Token.Kind.END)
                .toList();
        int end =
                statement.size() < tokens.size() ? tokens.get(statement.size()).end() : text.length();
        List<Token> words = statement.stream()
                .filter(token -> token.kind() == Token.Kind.WORD)
                .toList();
        List<Token> redirection = words.stream()
                .dropWhile(word -> !word.isBare("|") && !word.isBare(">"))
                .toList();
        if (redirection.isEmpty()) {
            runCommand(text.substring(0, end));
            return text.substring(end);
        }
        Token sign = redirection.get(0);
        if (redirection.size() == words.size()) {
            throw new BadInputException(sign.text() + " needs a command before it");
        }
        Runnable command = () -> runCommand(text.substring(0, sign.start()));
        if (sign.isBare(">")) {
            Redirection.toFile(session, fileOf(redirection), command);
            return text.substring(end);
        }
        int lineEnd = text.indexOf('\n', sign.end()) < 0 ? text.length() : text.indexOf('\n', sign.end());
        pipe(command, text.substring(sign.end(), lineEnd));
        return text.substring(lineEnd);
    }

    private void runCommand(String text) {
        CommandScript.run(session, "", new StringReader(text));
    }

    private void pipe(Runnable command, String shellLine) {
        if (shellLine.isBlank()) {
            throw new BadInputException("| needs a shell command after it, as in edges | grep K");
        }
        List<Token> words = Lexer.tokens(shellLine);
        List<Path> written = IntStream.range(1, words.size())
                .filter(i -> words.get(i - 1).isBare(">") && words.get(i).kind() == Token.Kind.WORD)
                .mapToObj(i -> pathOf(words.get(i)))
                .filter(Files::exists)
                .toList();
        try (Child child = new Child(shellLine)) {
            Redirection.toStream(session, child, written, command);
            child.started();
        }
    }

    private Path fileOf(List<Token> redirection) {
        if (redirection.size() != 2) {
            throw new BadInputException("> takes one file, and ends the command; put a name with spaces in quotes");
        }
        Token name = redirection.get(1);
        if (name.problem() != null) {
            throw new BadInputException(name.problem());
        }
        return pathOf(name);
    }

    private Path pathOf(Token name) {
        return Parameter.path(name.text(), session.folder());
    }
}
