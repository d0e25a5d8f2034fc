package dev.dagsh.shell.repl;

import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.session.Session;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.utils.AttributedString;

/** Commands, as in a script. */
final class CommandLanguage implements Language {
    private static final Pattern PLAIN = Pattern.compile("[^\\s'\";\\\\#\\[\\]]*(\\[[^'\";\\\\\\[\\]]*])?");
    private static final Pattern SPECIAL = Pattern.compile("[\\s'\";\\\\#\\[\\]]");

    private final Session session;
    private final CommandCompletion completion;

    CommandLanguage(Session session) {
        this.session = session;
        this.completion = new CommandCompletion(session);
    }

    @Override
    public String name() {
        return "dagsh";
    }

    @Override
    public boolean isIncomplete(String text) {
        return new Outline(text).goesOn();
    }

    @Override
    public Word wordBefore(String text, int cursor) {
        List<Word> words = new Outline(text.substring(0, cursor)).unfinished();
        return words.get(words.size() - 1);
    }

    @Override
    public List<Candidate> candidates(String text, int cursor) {
        Outline outline = new Outline(text.substring(0, cursor));
        return outline.endsInComment() ? List.of() : completion.candidates(texts(fromCommand(outline.unfinished())));
    }

    /** Backslashes, unlike quotes, leave the word open for more to be typed. */
    @Override
    public String escape(String candidate) {
        return PLAIN.matcher(candidate).matches()
                ? candidate
                : SPECIAL.matcher(candidate).replaceAll("\\\\$0");
    }

    @Override
    public AttributedString highlight(String text) {
        Outline outline = new Outline(text);
        Colouring colouring = new Colouring(text);
        outline.comments().forEach(comment -> colouring.paint(comment.start(), comment.end(), Colouring.COMMENT));
        for (List<Word> statement : outline.statements()) {
            if (!statement.isEmpty()) {
                highlight(fromCommand(statement), text, colouring);
            }
        }
        return colouring.result();
    }

    @Override
    public void run(String text) {
        session.runLine(text);
    }

    private void highlight(List<Word> words, String line, Colouring colouring) {
        for (Word word : words) {
            if (word.text().matches("--?[A-Za-z].*")) {
                colouring.paint(word, Colouring.KEYWORD);
            } else if (word.text().matches("\\d.*")) {
                colouring.paint(word, Colouring.NUMBER);
            } else if ("'\"".indexOf(line.charAt(word.start())) >= 0) {
                colouring.paint(word, Colouring.TEXT);
            }
        }
        Word first = words.get(0);
        Definition command = session.commands().lookup(texts(words));
        if (command != null && command.name().contains(" ") && words.size() > 1) {
            colouring.paint(words.get(1), Colouring.COMMAND);
        }
        String name = first.text().toLowerCase(Locale.ROOT);
        if (completion.firstWords().containsKey(name)) {
            colouring.paint(first, Colouring.COMMAND);
        } else if (first.end() < line.length() && !name.equals("dagsh")) {
            colouring.paint(first, Colouring.WRONG);
        }
    }

    /** A pasted {@code again:} line starts with the program's name. */
    private static List<Word> fromCommand(List<Word> words) {
        return words.size() > 1 && words.get(0).text().equals("dagsh") ? words.subList(1, words.size()) : words;
    }

    private static List<String> texts(List<Word> words) {
        return words.stream().map(Word::text).toList();
    }
}
