package dev.dagsh.runtime.input;

import java.util.Locale;

/** Spells out the characters that a terminal would act on, or that XML cannot hold. Every writer's text comes through here. */
public final class Printable {
    private Printable() {}

    /** The text on one line: line breaks and tabs are spelled out too. */
    public static String line(String text) {
        return escape(text, "", 0xff);
    }

    /** The text with its line breaks and tabs kept. */
    public static String lines(String text) {
        return escape(text, "\n\t", 0xff);
    }

    /** With the four-digit escapes that JSON and a script's {@code $'...'} read back. */
    public static String readBack(String text) {
        return escape(text, "", -1);
    }

    private static String escape(String text, String kept, int lastInTwoDigits) {
        StringBuilder safe = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int c = text.codePointAt(i);
            if (isUnsafe(c) && kept.indexOf(c) < 0) {
                safe.append(text, copied, i)
                        .append(String.format(Locale.ROOT, c > lastInTwoDigits ? "\\u%04x" : "\\x%02x", c));
                copied = i + 1;
            }
        }
        return copied == 0 ? text : safe.append(text, copied, text.length()).toString();
    }

    /** Controls, separators of lines, marks that reorder the text after them, and what is no character. */
    private static boolean isUnsafe(int c) {
        return Character.isISOControl(c)
                || (c >= 0x2028 && c <= 0x202e)
                || (c >= 0x2066 && c <= 0x2069)
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
                || c == 0xfffe
                || c == 0xffff;
    }
}
