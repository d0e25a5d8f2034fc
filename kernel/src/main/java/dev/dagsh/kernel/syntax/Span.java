package dev.dagsh.kernel.syntax;

import java.util.regex.Pattern;

/** A stretch of a source, from offset {@code start} up to {@code end}. Lines and columns count from 1. */
public record Span(Source source, int start, int end) {
    private static final int MAX_QUOTED = 60;
    private static final Pattern LAYOUT = Pattern.compile("#[^\n]*|\\\\\n");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern PADDING = Pattern.compile("(?<=[(\\[]) | (?=[)\\]])");

    /** From the start of this span to the end of {@code last}. */
    public Span through(Span last) {
        return new Span(source, start, last.end);
    }

    public int line() {
        return source.line(start);
    }

    public int column() {
        return source.column(start);
    }

    /** Its line in words, with its file if that is not {@code home}. */
    public String place(Source home) {
        return "line " + line()
                + (source.equals(home)
                        ? ""
                        : " of " + source.name().substring(source.name().lastIndexOf('/') + 1));
    }

    /** Its code on one line, without comments. */
    public String code() {
        String written = source.text().substring(start, end);
        if (written.indexOf('\n') < 0) {
            return written.replace('\t', ' ');
        }
        String bare = LAYOUT.matcher(written).replaceAll(" ");
        return PADDING.matcher(SPACES.matcher(bare).replaceAll(" ")).replaceAll("");
    }

    /** Like {@link #code}, but short enough for a message. */
    public String quote() {
        String code = code();
        return code.length() <= MAX_QUOTED ? code : code.substring(0, MAX_QUOTED) + "...";
    }

    /** Its code in a form that layout and comments do not change. */
    public String fingerprint() {
        return code().replace(" ", "");
    }
}
