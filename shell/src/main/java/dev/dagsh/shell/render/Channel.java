package dev.dagsh.shell.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.IntSupplier;

/**
 * Standard output or standard error.
 *
 * @param columns the present width, or {@link Text#UNLIMITED} if this is no terminal
 */
public record Channel(OutputStream stream, boolean terminal, boolean colour, IntSupplier columns) {
    /** A pipe or a file. */
    public static Channel plain(OutputStream stream) {
        return new Channel(stream, false, false, () -> Text.UNLIMITED);
    }

    /** An empty text with this channel's width and colour. */
    public Text text() {
        return new Text(columns.getAsInt(), colour);
    }

    public void print(Text text) {
        write(text.toString());
    }

    /** Prints a result at once: as one line of JSON, or as text. */
    public void print(Result result, boolean json) {
        if (json) {
            write(Json.of(result) + "\n");
        } else {
            Text text = text();
            result.text(text);
            print(text);
        }
    }

    /** Prints data, such as a script's own output: unchanged into a pipe, and made printable on a terminal. */
    public void printData(String data) {
        write(terminal ? Printable.lines(data) : data);
    }

    void write(String text) {
        try {
            stream.write(text.getBytes(UTF_8));
            stream.flush();
        } catch (IOException e) {
            throw new BadInputException("cannot write the output: " + e.getMessage(), e);
        }
    }
}
