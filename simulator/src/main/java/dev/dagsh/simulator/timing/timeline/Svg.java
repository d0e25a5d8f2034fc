package dev.dagsh.simulator.timing.timeline;

import dev.dagsh.runtime.input.Printable;
import dev.dagsh.simulator.format.files.Element;
import dev.dagsh.simulator.format.files.XmlWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The few shapes that a timeline is drawn with. They are kept until the height of the whole is known. */
final class Svg {
    static final int TEXT = 12;
    static final int LINE = 19;
    static final Look HATCHED = Look.fill("url(#gated)");

    /** Text is set in a monospaced font, so that its width is known: this share of its size for each character. */
    private static final double ADVANCE = 0.61;

    private static final int FIRST_WIDE_CHARACTER = 0x1100;

    private final Element page = new Element("svg").with("xmlns", "http://www.w3.org/2000/svg");

    Svg(String title) {
        page.add("title", Printable.line(title));
        page.add("defs")
                .add("pattern")
                .with(sized(5, 5).attributes())
                .with("id", "gated")
                .with("patternUnits", "userSpaceOnUse")
                .with("patternTransform", "rotate(45)")
                .add("rect")
                .with(sized(1.5, 5).attributes())
                .with("fill", "#8c959f");
        page.add("rect").with("width", "100%").with("height", "100%").with("fill", "white");
    }

    void rect(double x, double y, double width, double height, Look look, String tooltip) {
        Element rect = page.add("rect")
                .with(at(x, y).and(sized(width, height)).and(look).attributes());
        if (!tooltip.isEmpty()) {
            rect.add("title", Printable.line(tooltip));
        }
    }

    void line(double x1, double y1, double x2, double y2, Look look) {
        page.add("line")
                .with(look.with("x1", x1)
                        .with("y1", y1)
                        .with("x2", x2)
                        .with("y2", y2)
                        .attributes());
    }

    void arrow(double x1, double y1, double x2, double y2, String colour) {
        line(x1, y1, x2, y2, Look.PLAIN.stroke(colour, 1.2));
        page.add("path")
                .with("d", "M" + Look.number(x2) + " " + Look.number(y2) + "l-7 -3v6Z")
                .with("fill", colour)
                .with("transform", rotation(Math.toDegrees(Math.atan2(y2 - y1, x2 - x1)), x2, y2));
    }

    /** Text whose middle is at that height. */
    void text(double x, double y, int size, Look look, String text) {
        page.add("text", Printable.line(text))
                .with(at(x, y + 0.35 * size).with("font-size", size).and(look).attributes());
    }

    /** Writes in the middle of a bar the first of the texts that fits it, if any does. */
    void label(double left, double width, double y, int size, List<String> texts) {
        texts.stream()
                .filter(text -> !text.isEmpty() && text.length() < width && width(text, size) + 2 <= width)
                .findFirst()
                .ifPresent(text -> text(left + width / 2, y, size, Look.CENTRED.with("pointer-events", "none"), text));
    }

    /** Text that reads upwards from the foot of a row. */
    void upright(double x, double top, double height, int size, String text) {
        double foot = top + height - 5;
        text(x, foot, size, Look.PLAIN.with("transform", rotation(-90, x, foot)), fit(text, size, height - 8));
    }

    static double width(String text, int size) {
        return size
                * ADVANCE
                * Printable.line(text)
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

    void write(Writer out, int width, int height) throws IOException {
        page.with(sized(width, height).attributes())
                .with("viewBox", "0 0 " + width + " " + height)
                .with("font-family", "DejaVu Sans Mono, Menlo, Consolas, monospace")
                .with("fill", "#1f2328");
        XmlWriter.write(out, page::writeTo);
    }

    private static Look at(double x, double y) {
        return Look.PLAIN.with("x", x).with("y", y);
    }

    private static Look sized(double width, double height) {
        return Look.PLAIN.with("width", width).with("height", height);
    }

    private static String rotation(double degrees, double x, double y) {
        return "rotate(" + Look.number(degrees) + " " + Look.number(x) + " " + Look.number(y) + ")";
    }
}
