package dev.dagsh.shell.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sends a command's results elsewhere. A file that takes them is one of the command's outputs, under the same rules. */
final class Redirection {
    private Redirection() {}

    /** Whatever the command printed is kept, even if it then fails. One that is refused outright leaves the file alone. */
    static void toFile(Session session, Path file, Runnable command) {
        List<RuntimeException> afterPrinting = new ArrayList<>();
        session.files().forCommand(() -> {
            claim(session, file).write(text -> {
                Printed printed = new Printed(text);
                try {
                    session.printTo(printed, command);
                } catch (RuntimeException failure) {
                    if (!printed.any) {
                        throw failure;
                    }
                    afterPrinting.add(failure);
                }
            });
            return file;
        });
        if (!afterPrinting.isEmpty()) {
            throw afterPrinting.get(0);
        }
    }

    /** Runs the command into a stream, whose reader will write these files. */
    static void toStream(Session session, OutputStream stream, List<Path> files, Runnable command) {
        session.files().forCommand(() -> {
            files.forEach(file -> claim(session, file));
            session.printTo(stream, command);
            return files;
        });
    }

    /** A channel writes whole texts, so each write can be decoded by itself. */
    private static final class Printed extends OutputStream {
        private final Writer text;
        boolean any;

        Printed(Writer text) {
            this.text = text;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            any = true;
            text.write(new String(bytes, offset, length, UTF_8));
        }
    }

    private static Output claim(Session session, Path file) {
        return session.files().claim(file, FileKind.OTHER, session.workspace().sources());
    }
}
