package dev.dagsh.simulator.format.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dagsh.runtime.input.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads text in UTF-8, or in UTF-16 with a byte order mark. The mark is dropped, and line ends are left as they are.
 * Whatever goes wrong, from opening to the last byte, is a {@link BadInputException} that names the file.
 */
public final class TextFiles {
    public static final long MAX_BYTES = 1L << 30;

    private TextFiles() {}

    public static String read(Path file) {
        try (Reader reader = open(file)) {
            return drain(reader);
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    /** Reads a stream to its end, and leaves it open. {@code name} stands for it in messages. */
    public static String read(InputStream in, String name) {
        try {
            return drain(open(in, name));
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    public static Reader open(Path file) {
        try {
            if (Files.isDirectory(file)) {
                throw new BadInputException(file + ": is a folder, not a file");
            }
            if (Files.size(file) > MAX_BYTES) {
                throw tooLarge(file.toString());
            }
            return open(Files.newInputStream(file), file.toString());
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    /** Decodes a stream as it arrives: a line can be read before the next has been written. */
    public static Reader open(InputStream in, String name) {
        try {
            BOMInputStream bytes = BOMInputStream.builder()
                    .setInputStream(in)
                    .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                    .get();
            CharsetDecoder decoder = Charsets.toCharset(bytes.getBOMCharsetName(), UTF_8)
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .replaceWith(String.valueOf(TextOnlyReader.UNDECODED));
            return new TextOnlyReader(new InputStreamReader(bytes, decoder), name);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** Why a file operation failed, in a few words and without the path. */
    public static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
        return reason == null ? "input/output error" : reason.toLowerCase(Locale.ROOT);
    }

    static BadInputException unreadable(String name, IOException e) {
        return new BadInputException(name + ": cannot read it: " + reason(e), e);
    }

    static BadInputException tooLarge(String name) {
        return new BadInputException(name + ": is past the limit of 1 GiB a file");
    }

    private static String drain(Reader reader) throws IOException {
        StringWriter text = new StringWriter();
        reader.transferTo(text);
        return text.toString();
    }
}
