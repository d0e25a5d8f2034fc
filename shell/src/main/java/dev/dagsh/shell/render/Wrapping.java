package dev.dagsh.shell.render;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** Measures and breaks text by the columns that it takes on a terminal. */
final class Wrapping {
    private Wrapping() {}

    static int columns(String text) {
        int columns = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            columns += columns(text.codePointAt(i));
        }
        return columns;
    }

    /** Breaks at the last space that fits, or within a word that is wider than the room. Nothing is dropped. */
    static List<String> wrap(String text, int room) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (true) {
            int end = fit(text, start, room);
            if (end == text.length()) {
                lines.add(text.substring(start));
                return lines;
            }
            int space = end;
            while (space > start && text.charAt(space) != ' ') {
                space--;
            }
            lines.add(text.substring(start, space > start ? space : end));
            start = space > start ? space + 1 : end;
        }
    }

    /** Where the longest stretch from {@code start} that fits ends. It holds at least one character. */
    static int fit(String text, int start, int room) {
        int end = start;
        long used = 0;
        while (end < text.length()) {
            used += columns(text.codePointAt(end));
            if (used > room && end > start) {
                break;
            }
            end = text.offsetByCodePoints(end, 1);
        }
        return end;
    }

    private static int columns(int codePoint) {
        return codePoint < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }
}
