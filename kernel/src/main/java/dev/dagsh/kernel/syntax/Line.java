package dev.dagsh.kernel.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** One statement's tokens, and the lines indented under it. A {@code ;} or a body after the colon starts a new one. */
record Line(List<Token> tokens, List<Line> body) {
    private static final int TAB_STOP = 8;
    private static final Set<String> HEADERS =
            Set.of("if", "elif", "else", "while", "for", "def", "class", "with", "try", "except", "finally", "async");

    private record Level(int indent, List<Line> lines) {}

    /** The outermost lines of a file. */
    static List<Line> read(Source source) {
        List<Line> outermost = new ArrayList<>();
        Deque<Level> levels = new ArrayDeque<>();
        List<Token> all = Lexer.tokens(source, new Span(0, source.text().length()));
        for (List<Token> tokens : cut(all, "\n")) {
            int start = tokens.get(0).span().start();
            int indent = indent(source.text(), start);
            if (levels.isEmpty()) {
                levels.push(new Level(indent, outermost));
            } else if (indent > levels.element().indent
                    && !levels.element().lines.isEmpty()) {
                List<Line> above = levels.element().lines;
                levels.push(new Level(indent, above.get(above.size() - 1).body));
            }
            while (levels.size() > 1 && indent < levels.element().indent) {
                levels.pop();
            }
            if (indent != levels.element().indent) {
                throw source.refusal(start, "this indentation matches no outer block; are tabs and spaces mixed?");
            }
            append(tokens, levels.element().lines);
        }
        return outermost;
    }

    /** The non-empty stretches between the separators that are outside all brackets. */
    static List<List<Token>> cut(List<Token> tokens, String separator) {
        List<List<Token>> parts = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            if (i == tokens.size() || tokens.get(i).isOutermost(separator)) {
                if (i > start) {
                    parts.add(tokens.subList(start, i));
                }
                start = i + 1;
            }
        }
        return parts;
    }

    /** The index of the first such token outside all brackets, or the number of tokens. */
    static int find(List<Token> tokens, String text) {
        int index = 0;
        while (index < tokens.size() && !tokens.get(index).isOutermost(text)) {
            index++;
        }
        return index;
    }

    Token first() {
        return tokens.get(0);
    }

    Span span() {
        return first().span().through(tokens.get(tokens.size() - 1).span());
    }

    private static void append(List<Token> tokens, List<Line> block) {
        List<Token> rest = tokens;
        List<Line> target = block;
        if (HEADERS.contains(tokens.get(0).text())) {
            int bodyStart = Math.min(find(tokens, ":") + 1, tokens.size());
            Line header = new Line(tokens.subList(0, bodyStart), new ArrayList<>());
            block.add(header);
            rest = tokens.subList(bodyStart, tokens.size());
            target = header.body;
        }
        for (List<Token> statement : cut(rest, ";")) {
            target.add(new Line(statement, new ArrayList<>()));
        }
    }

    private static int indent(String text, int firstToken) {
        int width = 0;
        for (int i = text.lastIndexOf('\n', firstToken) + 1; i < firstToken; i++) {
            width = switch (text.charAt(i)) {
                case '\t' -> (width / TAB_STOP + 1) * TAB_STOP;
                case '\f', '\uFEFF' -> 0;
                default -> width + 1;
            };
        }
        return width;
    }
}
