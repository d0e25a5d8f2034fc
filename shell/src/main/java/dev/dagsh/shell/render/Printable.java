package dev.dagsh.shell.render;

import java.util.Locale;

/** Keeps characters that a terminal would act on from reaching it, by spelling them out. */
public final class Printable {
    private Printable() {}

    /** The text on one line: line breaks and tabs are spelled out too. */
    public static String line(String text) {
        return escape(text, "", false);
    }

    /** The text with its line breaks and tabs kept. */
    public static String lines(String text) {
        return escape(text, "\n\t", false);
    }

    static String jsonEscaped(String json) {
        return escape(json, "", true);
    }

    private static String escape(String text, String kept, boolean json) {
        StringBuilder safe = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isControl(c) && kept.indexOf(c) < 0) {
                String format = json || c > 0xff ? "\\u%04x" : "\\x%02x";
                safe.append(text, copied, i).append(String.format(Locale.ROOT, format, (int) c));
                copied = i + 1;
            }
        }
        return copied == 0 ? text : safe.append(text, copied, text.length()).toString();
    }

    /** C0 and C1 controls, the line and paragraph separators, and the marks that reorder the text after them. */
    private static boolean isControl(char c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }
}
