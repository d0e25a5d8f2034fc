package dev.dagsh.simulator.timing.timeline;

import java.util.List;
import java.util.Locale;

/** The few shapes that a timeline is drawn with. All text is escaped here. */
final class Svg {
    static final int TEXT = 12;
    static final int LINE = 19;
    static final String CENTRED = "text-anchor=\"middle\"";

    /** Text is set in a monospaced font, so that its width is known: this share of its size for each character. */
    private static final double ADVANCE = 0.61;

    private static final int FIRST_WIDE_CHARACTER = 0x1100;

    private final StringBuilder body = new StringBuilder();

    /** {@code style} here and below is attributes of our own, never a user's text. */
    void rect(double x, double y, double width, double height, String style, String tooltip) {
        append("<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" %s", x, y, width, height, style);
        body.append(tooltip.isEmpty() ? "/>\n" : "><title>" + escape(tooltip) + "</title></rect>\n");
    }

    void line(double x1, double y1, double x2, double y2, String style) {
        append("<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" %s/>\n", x1, y1, x2, y2, style);
    }

    void arrow(double x1, double y1, double x2, double y2, String colour) {
        line(x1, y1, x2, y2, "stroke=\"" + colour + "\" stroke-width=\"1.2\"");
        append(
                "<path d=\"M0 0L-7 -3V3Z\" transform=\"translate(%.1f %.1f) rotate(%.0f)\" fill=\"%s\"/>\n",
                x2, y2, Math.toDegrees(Math.atan2(y2 - y1, x2 - x1)), colour);
    }

    /** Text whose middle is at that height. */
    void text(double x, double y, int size, String style, String text) {
        append(
                "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%d\" %s>%s</text>\n",
                x, y + 0.35 * size, size, style, escape(text));
    }

    /** Writes in the middle of a bar the first of the texts that fits it, if any does. */
    void label(double left, double width, double y, int size, List<String> texts) {
        texts.stream()
                .filter(text -> !text.isEmpty() && text.length() < width && width(text, size) + 2 <= width)
                .findFirst()
                .ifPresent(text -> text(left + width / 2, y, size, CENTRED + " pointer-events=\"none\"", text));
    }

    /** Text that reads upwards from the foot of a row. */
    void upright(double x, double top, double height, int size, String text) {
        double foot = top + height - 5;
        String turned = String.format(Locale.ROOT, "transform=\"rotate(-90 %.1f %.1f)\"", x, foot);
        text(x, foot, size, turned, fit(text, size, height - 8));
    }

    static String fill(String colour) {
        return "fill=\"" + colour + "\"";
    }

    static double width(String text, int size) {
        return size
                * ADVANCE
                * printable(text)
                        .codePoints()
                        .map(character -> character < FIRST_WIDE_CHARACTER ? 1 : 2)
                        .sum();
    }

    /** The text, cut short if it is wider than that. */
    static String fit(String text, int size, double room) {
        int most = (int) (room / (size * ADVANCE));
        if (text.length() <= most && width(text, size) <= room) {
            return text;
        }
        int end = Math.min(text.length(), Math.max(0, most));
        while (end > 0 && width(text.substring(0, end) + "..", size) > room) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end) + "..";
    }

    String document(int width, int height, String title) {
        return String.format(Locale.ROOT, """
                <?xml version="1.0" encoding="UTF-8"?>
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
                font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" fill="#1f2328">
                <title>%3$s</title>
                <defs><pattern id="gated" width="5" height="5" patternUnits="userSpaceOnUse" \
                patternTransform="rotate(45)"><rect width="1.5" height="5" fill="#8c959f"/></pattern></defs>
                <rect width="%1$d" height="%2$d" fill="white"/>
                %4$s</svg>
                """, width, height, escape(title), body);
    }

    private void append(String format, Object... values) {
        body.append(String.format(Locale.ROOT, format, values));
    }

    private static String escape(String text) {
        return printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** Spells out what XML cannot hold, and what would reorder the text around it. */
    private static String printable(String text) {
        StringBuilder safe = new StringBuilder();
        text.codePoints().forEach(character -> {
            int type = Character.getType(character);
            if (type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.SURROGATE
                    || character == 0xFFFE
                    || character == 0xFFFF) {
                safe.append(String.format(Locale.ROOT, character > 0xFF ? "\\u%04x" : "\\x%02x", character));
            } else {
                safe.appendCodePoint(character);
            }
        });
        return safe.toString();
    }
}
