package dev.dagsh.simulator.format.files;

import dev.dagsh.runtime.input.BadInputException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Passes text on, and refuses what is no text, or too much of it, with the line where that shows. */
final class TextOnlyReader extends Reader {
    /** Stands for bytes that could not be decoded. It is no character, so no text holds it. */
    static final char UNDECODED = 0xfffe;

    private final InputStreamReader text;
    private final String name;
    private long length;
    private int line = 1;
    private @Nullable String problem;

    TextOnlyReader(InputStreamReader text, String name) {
        this.text = text;
        this.name = name;
    }

    /** The text before a bad character is handed out first. */
    @Override
    public int read(char[] into, int offset, int most) {
        int count = problem == null ? readMore(into, offset, most) : 0;
        for (int i = 0; i < count; i++) {
            char c = into[offset + i];
            if (c == '\n') {
                line++;
            } else if (c == 0) {
                problem = "holds a zero byte, so it is binary, or UTF-16 without a byte order mark";
                count = i;
            } else if (c == UNDECODED) {
                problem = "is not valid " + Charset.forName(text.getEncoding()).name();
                count = i;
            }
        }
        if (problem != null && count == 0) {
            throw new BadInputException(name + ":" + line + ": the file " + problem + "; save it as UTF-8 text");
        }
        return count;
    }

    private int readMore(char[] into, int offset, int most) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        if (length > TextFiles.MAX_BYTES) {
            throw TextFiles.tooLarge(name);
        }
        try {
            int count = text.read(into, offset, most);
            length += count;
            return count;
        } catch (IOException e) {
            throw TextFiles.unreadable(name, e);
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
