package dev.dagsh.shell;

import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.ClosedPipeException;
import dev.dagsh.shell.render.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The process's own streams. The launcher says which are terminals, and how wide, in system properties. */
final class StandardStreams {
    private static final int USUAL_COLUMNS = 80;
    private static final int FILE_TYPE = 0xf000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xc000;

    private final String terminals = System.getProperty("dagsh.terminals", "");
    private volatile boolean waitsForInput;

    Console console() {
        // System.err never throws, which suits it: there is nowhere left to report that it failed.
        return new Console(new Input(), terminals.contains("0"), channel("1", new Output()), channel("2", System.err));
    }

    /** Whether a read is under way, which no interrupt would end. */
    boolean waitsForInput() {
        return waitsForInput;
    }

    private Channel channel(String descriptor, OutputStream stream) {
        if (!terminals.contains(descriptor)) {
            return Channel.plain(stream);
        }
        boolean colour =
                System.getenv().getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(System.getenv("TERM"));
        int columns = Integer.getInteger("dagsh.columns", 0);
        return new Channel(stream, true, colour, () -> columns > 0 ? columns : USUAL_COLUMNS);
    }

    private final class Input extends FilterInputStream {
        Input() {
            super(System.in);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            waitsForInput = true;
            try {
                return super.read(bytes, offset, length);
            } finally {
                waitsForInput = false;
            }
        }
    }

    /** Unlike System.out it reports failures, and it tells a reader that has gone from a disk that is full. */
    private static final class Output extends FileOutputStream {
        Output() {
            super(FileDescriptor.out);
        }

        @Override
        public void write(byte[] bytes) throws IOException {
            try {
                super.write(bytes);
            } catch (IOException e) {
                if (isPipe(e)) {
                    throw new ClosedPipeException(e);
                }
                throw e;
            }
        }

        /** The failure's message is in the user's language, so it is only the fallback. */
        private static boolean isPipe(IOException failure) {
            try {
                int type = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
                return type == PIPE || type == SOCKET;
            } catch (IOException | UnsupportedOperationException e) {
                return String.valueOf(failure.getMessage()).contains("pipe");
            }
        }
    }
}
