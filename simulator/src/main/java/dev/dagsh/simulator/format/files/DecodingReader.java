package dev.dagsh.simulator.format.files;

import dev.dagsh.runtime.input.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Picks the encoding from the byte order mark, and refuses what is not text with the line where that shows. */
final class DecodingReader extends Reader {
    private static final int BUFFER_SIZE = 1 << 16;
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final InputStream in;
    private final String name;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
    private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE).flip();
    private @Nullable CharsetDecoder decoder;
    private long bytesRead;
    private boolean ended;
    private boolean atStart = true;
    private int line = 1;

    DecodingReader(InputStream in, String name) {
        this.in = in;
        this.name = name;
    }

    @Override
    public int read(char[] into, int offset, int length) {
        while (!chars.hasRemaining()) {
            if (!decodeMore()) {
                return -1;
            }
        }
        int count = Math.min(length, chars.remaining());
        chars.get(into, offset, count);
        for (int i = offset; i < offset + count; i++) {
            if (into[i] == '\n') {
                line++;
            } else if (into[i] == 0) {
                throw notText("holds a zero byte, so it is binary, or UTF-16 without a byte order mark");
            }
        }
        return count;
    }

    /** Refills the characters, and returns false at the end. Text before a bad byte is handed out first. */
    private boolean decodeMore() {
        if (decoder == null) {
            decoder = chooseDecoder();
        }
        CoderResult result = decoder.decode(bytes, chars.clear(), ended);
        chars.flip();
        if (chars.hasRemaining()) {
            if (atStart && chars.get(0) == BYTE_ORDER_MARK) {
                chars.position(1);
            }
            atStart = false;
            return true;
        }
        if (result.isError()) {
            throw notText("is not valid " + decoder.charset().name());
        }
        if (ended) {
            return false;
        }
        readBytes();
        return true;
    }

    private CharsetDecoder chooseDecoder() {
        readBytes();
        // Both marks of UTF-16 start with a byte that UTF-8 never uses.
        int first = bytes.hasRemaining() ? bytes.get(0) & 0xFF : 0;
        if (first >= 0xFE && bytes.remaining() < 2) {
            readBytes();
        }
        int mark = bytes.remaining() < 2 ? 0 : bytes.getChar(0);
        return (mark == 0xFEFF || mark == 0xFFFE ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8).newDecoder();
    }

    private void readBytes() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        bytes.compact();
        try {
            int count = in.read(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
            ended = count < 0;
            bytes.position(bytes.position() + Math.max(count, 0)).flip();
            bytesRead += Math.max(count, 0);
        } catch (IOException e) {
            throw TextFiles.unreadable(name, e);
        }
        if (bytesRead > TextFiles.MAX_BYTES) {
            throw TextFiles.tooLarge(name);
        }
    }

    private BadInputException notText(String cause) {
        return new BadInputException(name + ":" + line + ": the file " + cause + "; save it as UTF-8 text");
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
