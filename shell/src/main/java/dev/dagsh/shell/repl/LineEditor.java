package dev.dagsh.shell.repl;

import dev.dagsh.runtime.input.BadInputException;
import java.nio.file.Path;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.jspecify.annotations.Nullable;

/** JLine, set up for one language, with a history of its own. */
final class LineEditor {
    private static final int HISTORY_LINES = 10_000;

    private final Language language;
    private final LineReader reader;
    private final String prompt;

    LineEditor(Terminal terminal, Language language, boolean colour, @Nullable Path history) {
        this.language = language;
        String plain = language.name() + "> ";
        prompt = colour ? new AttributedString(plain, AttributedStyle.BOLD).toAnsi(terminal) : plain;
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("dagsh")
                .parser(new Lines())
                .completer((unused, line, candidates) -> candidates.addAll(candidates(line)))
                .highlighter(colour ? new Colours() : new DefaultHighlighter())
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
                .option(LineReader.Option.HISTORY_TIMESTAMPED, false)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "... ")
                .variable(LineReader.BLINK_MATCHING_PAREN, 0)
                .variable(LineReader.HISTORY_SIZE, HISTORY_LINES)
                .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_LINES)
                .variable(LineReader.COMPLETION_STYLE_LIST_BACKGROUND, "bg:default")
                .variable(LineReader.COMPLETION_STYLE_BACKGROUND, "bg:default");
        if (!colour) {
            builder.variable(LineReader.COMPLETION_STYLE_STARTING, "fg:default")
                    .variable(LineReader.COMPLETION_STYLE_LIST_STARTING, "fg:default");
        }
        reader = (history == null ? builder : builder.variable(LineReader.HISTORY_FILE, history)).build();
    }

    Language language() {
        return language;
    }

    /** Throws JLine's {@code UserInterruptException} on Ctrl-C, and its {@code EndOfFileException} on Ctrl-D. */
    String read() {
        return reader.readLine(prompt);
    }

    /** A workspace that cannot be run yet has no actors to offer, and Tab is no place to say why. */
    private List<Candidate> candidates(ParsedLine line) {
        try {
            return language.candidates(line.line(), line.cursor());
        } catch (BadInputException e) {
            return List.of();
        }
    }

    private final class Lines implements Parser {
        @Override
        public ParsedLine parse(String line, int cursor, ParseContext context) {
            if (context == ParseContext.ACCEPT_LINE && !Repl.hasOwnWord(line) && language.isIncomplete(line)) {
                throw new EOFError(-1, -1, "the input goes on");
            }
            int end = Math.min(cursor, line.length());
            return new Typed(language, line, end, language.wordBefore(line, end));
        }

        /** A backslash is the language's to read. */
        @Override
        public boolean isEscapeChar(char c) {
            return false;
        }
    }

    private final class Colours extends DefaultHighlighter {
        /** JLine marks search results and selections itself, and spells control characters out. */
        @Override
        public AttributedString highlight(LineReader editor, String text) {
            boolean marked = editor.getSearchTerm() != null || editor.getRegionActive() != LineReader.RegionType.NONE;
            boolean controls = text.chars().anyMatch(c -> c != '\n' && c != '\t' && Character.isISOControl(c));
            return marked || controls ? super.highlight(editor, text) : language.highlight(text);
        }
    }

    /** JLine's view of a line: only the word before the cursor matters to it. */
    private record Typed(Language language, String line, int cursor, Word last) implements CompletingParsedLine {
        @Override
        public String word() {
            return last.text();
        }

        @Override
        public int wordCursor() {
            return last.text().length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(last.text());
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return language.escape(candidate.toString());
        }

        @Override
        public int rawWordCursor() {
            return rawWordLength();
        }

        @Override
        public int rawWordLength() {
            return line.codePointCount(last.start(), last.end());
        }
    }
}
