package dev.dagsh.kernel.syntax;

import dev.dagsh.runtime.input.BadInputException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** The text of a Python file. */
public final class Source {
    private final String name;
    private final String text;
    private final int[] lineStarts;

    public Source(String name, String content) {
        this.name = name;
        this.text = content.replace("\r\n", "\n").replace('\r', '\n');
        IntArrayList starts = IntArrayList.of(0);
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
            starts.add(end + 1);
        }
        this.lineStarts = starts.toIntArray();
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    public String lineText(int line) {
        int end = line < lineStarts.length ? lineStarts[line] - 1 : text.length();
        return text.substring(lineStarts[line - 1], end);
    }

    int line(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    int column(int offset) {
        return offset - lineStarts[line(offset) - 1] + 1;
    }

    BadInputException refusal(int offset, String cause) {
        return new BadInputException(cause).at(name + ":" + line(offset) + ":" + column(offset));
    }
}
