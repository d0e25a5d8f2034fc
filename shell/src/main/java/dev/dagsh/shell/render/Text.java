package dev.dagsh.shell.render;

import dev.dagsh.runtime.input.Printable;
import java.util.Locale;

/** Lines for people to read. Whatever is added is made printable first, so users' names need no care. */
public final class Text {
    /** The width of a pipe or file, where nothing is wrapped or cut. */
    public static final int UNLIMITED = Integer.MAX_VALUE;

    private static final int PROSE_WIDTH = 100;

    private final StringBuilder content = new StringBuilder();
    private final int width;
    private final boolean colour;

    public Text(int width, boolean colour) {
        this.width = width;
        this.colour = colour;
    }

    /** The text form of a result, without colour or a limit on width. */
    public static String plain(Result result) {
        Text text = new Text(UNLIMITED, false);
        result.text(text);
        return text.toString();
    }

    /** A number with its thousands marked: {@code 12,000}. */
    public static String number(long number) {
        // Java 17 formats for this one locale without loading any locale data, which shortens each start.
        return String.format(Locale.US, "%,d", number);
    }

    /** A number of things, by a noun whose plural adds an s: {@code 1 task}, {@code 12,000 tasks}. */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** The terminal's columns, or {@link #UNLIMITED}. */
    public int width() {
        return width;
    }

    public Text add(String text) {
        return add(Style.PLAIN, text);
    }

    public Text add(Style style, String text) {
        String safe = Printable.line(text);
        content.append(colour && style != Style.PLAIN && !safe.isEmpty() ? style.paint(safe) : safe);
        return this;
    }

    /** Ends the line. */
    public Text line() {
        content.append('\n');
        return this;
    }

    public Text line(String text) {
        return add(text).line();
    }

    public Text line(Style style, String text) {
        return add(style, text).line();
    }

    /** Adds each line of the text after the indent. */
    public Text lines(String indent, String text) {
        text.lines().forEach(line -> line(line.isEmpty() ? "" : indent + line));
        return this;
    }

    /** Adds prose, broken at spaces. The first line starts with the lead, and the others line up after it. */
    public Text paragraph(String lead, String prose) {
        int room = Math.min(width, PROSE_WIDTH) - lead.length();
        String start = lead;
        for (String line : Wrapping.wrap(Printable.line(prose), room)) {
            add(Style.STRONG, start).line(line);
            start = " ".repeat(lead.length());
        }
        return this;
    }

    /** Adds text after a faint lead. On a terminal it wraps, and the other lines line up after the lead. */
    public Text hanging(String lead, String text) {
        String start = lead;
        for (String line : Wrapping.wrap(Printable.line(text), width - lead.length())) {
            add(Style.FAINT, start).line(line);
            start = " ".repeat(lead.length());
        }
        return this;
    }

    /** The last line of a fault: the command that shows it again. It is never wrapped, so that it can be copied. */
    public Text again(String command) {
        return add("  again: ").line(Style.COMMAND, command);
    }

    public Text table(Table table) {
        table.write(this);
        return this;
    }

    @Override
    public String toString() {
        return content.toString();
    }
}
