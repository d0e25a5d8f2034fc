package dev.dagsh.kernel.syntax;

import dev.dagsh.runtime.input.BadInputException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The text of a Python file, with lines and columns counted from 1. */
public final class Source {
    private static final int MAX_QUOTED = 60;
    private static final Pattern LAYOUT = Pattern.compile("#[^\n]*|\\\\\n");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern PADDING = Pattern.compile("(?<=[(\\[]) | (?=[)\\]])");

    private final String name;
    private final String text;
    private final int[] lineStarts;

    public Source(String name, String content) {
        String unix = content.replace("\r\n", "\n").replace('\r', '\n');
        this.name = name;
        this.text = unix.startsWith("\uFEFF") ? unix.substring(1) : unix;
        IntList starts = IntArrayList.of(0);
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
            starts.add(end + 1);
        }
        this.lineStarts = starts.toIntArray();
    }

    public String name() {
        return name;
    }

    public int line(Span span) {
        int found = Arrays.binarySearch(lineStarts, span.start());
        return found >= 0 ? found + 1 : -found - 1;
    }

    public int column(Span span) {
        return span.start() - lineStarts[line(span) - 1] + 1;
    }

    public String lineText(int line) {
        int end = line < lineStarts.length ? lineStarts[line] - 1 : text.length();
        return text.substring(lineStarts[line - 1], end);
    }

    /** The code of a span on one line, without comments. */
    public String code(Span span) {
        String written = text.substring(span.start(), span.end());
        if (written.indexOf('\n') < 0) {
            return written.replace('\t', ' ');
        }
        String bare = LAYOUT.matcher(written).replaceAll(" ");
        return PADDING.matcher(SPACES.matcher(bare).replaceAll(" ")).replaceAll("");
    }

    /** Like {@link #code}, but short enough for a message. */
    public String quote(Span span) {
        String code = code(span);
        return code.length() <= MAX_QUOTED ? code : code.substring(0, MAX_QUOTED) + "...";
    }

    String text() {
        return text;
    }

    BadInputException refusal(int offset, String cause) {
        Span span = new Span(offset, offset);
        return new BadInputException(cause).at(name + ":" + line(span) + ":" + column(span));
    }
}
