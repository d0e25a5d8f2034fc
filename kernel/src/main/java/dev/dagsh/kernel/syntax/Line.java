package dev.dagsh.kernel.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * One statement's tokens, and the lines indented under it. A {@code ;} or a body after the colon starts a new one.
 *
 * @param isHeader whether it starts with a keyword that opens a block
 */
record Line(List<Token> tokens, boolean isHeader, List<Line> body) {
    private static final int TAB_STOP = 8;
    private static final Set<String> HEADERS =
            Set.of("if", "elif", "else", "while", "for", "def", "class", "with", "try", "except", "finally", "async");

    /** {@code cases} is whether these are the lines under a {@code match}, which open with a soft keyword. */
    private record Level(int indent, List<Line> lines, boolean cases) {}

    /** The outermost lines of a file. */
    static List<Line> read(Source source) {
        List<Line> outermost = new ArrayList<>();
        Deque<Level> levels = new ArrayDeque<>();
        for (List<Token> tokens : Lexer.lines(new Span(source, 0, source.text().length()))) {
            int start = tokens.get(0).span().start();
            int indent = indent(source.text(), start);
            if (levels.isEmpty()) {
                levels.push(new Level(indent, outermost, false));
            } else if (indent > levels.element().indent
                    && !levels.element().lines.isEmpty()) {
                Line above = last(levels.element().lines);
                levels.push(new Level(indent, above.body, above.first().is("match")));
            }
            while (levels.size() > 1 && indent < levels.element().indent) {
                levels.pop();
            }
            if (indent != levels.element().indent) {
                throw source.refusal(start, "this indentation matches no outer block; are tabs and spaces mixed?");
            }
            append(tokens, levels.element());
        }
        return outermost;
    }

    Token first() {
        return tokens.get(0);
    }

    Span span() {
        return first().span().through(last(tokens).span());
    }

    /** Its span with all that is under it. */
    Span extent() {
        Line end = this;
        while (!end.body.isEmpty()) {
            end = last(end.body);
        }
        return first().span().through(end.span());
    }

    private static void append(List<Token> tokens, Level level) {
        Token first = tokens.get(0);
        List<Line> block = level.lines;
        int start = 0;
        if (HEADERS.contains(first.text())
                || (first.is("match") && last(tokens).is(":"))
                || (first.is("case") && level.cases)) {
            start = headerLength(tokens);
            block = new ArrayList<>();
            level.lines.add(new Line(tokens.subList(0, start), true, block));
        }
        for (int i = start; i <= tokens.size(); i++) {
            if (i == tokens.size() || tokens.get(i).isOutermost(";")) {
                if (i > start) {
                    block.add(new Line(tokens.subList(start, i), false, new ArrayList<>()));
                }
                start = i + 1;
            }
        }
    }

    /** A header ends with the first colon that is not in brackets and is no lambda's. */
    private static int headerLength(List<Token> tokens) {
        int colons = 1;
        int length = 0;
        while (length < tokens.size() && colons > 0) {
            Token token = tokens.get(length++);
            colons += token.isOutermost("lambda") ? 1 : token.isOutermost(":") ? -1 : 0;
        }
        return length;
    }

    private static int indent(String text, int firstToken) {
        int width = 0;
        for (int i = text.lastIndexOf('\n', firstToken) + 1; i < firstToken; i++) {
            width = switch (text.charAt(i)) {
                case '\t' -> (width / TAB_STOP + 1) * TAB_STOP;
                case '\f' -> 0;
                default -> width + 1;
            };
        }
        return width;
    }

    private static <T> T last(List<T> items) {
        return items.get(items.size() - 1);
    }
}
