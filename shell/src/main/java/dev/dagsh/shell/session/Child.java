package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.render.ClosedPipeException;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A shell command that reads what is written here, and shares the terminal. It starts when it is first needed. */
public final class Child extends OutputStream {
    private final ProcessBuilder command;
    private @Nullable Process process;

    public Child(String line) {
        command = new ProcessBuilder("sh", "-c", line)
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        // As git has it: less keeps colours, and leaves its text on the screen.
        command.environment().putIfAbsent("LESS", "FRX");
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        OutputStream input = started().getOutputStream();
        try {
            input.write(bytes, offset, length);
            input.flush();
        } catch (IOException gone) {
            throw new ClosedPipeException(gone);
        }
    }

    public Process started() {
        try {
            process = process == null ? command.start() : process;
            return process;
        } catch (IOException e) {
            throw new BadInputException("cannot start a shell: " + e.getMessage(), e);
        }
    }

    /** Waits for its end. Ctrl-C reaches it too, and whether that ends it is its own affair. */
    @Override
    public void close() {
        if (process != null) {
            try {
                process.getOutputStream().close();
            } catch (IOException gone) {
                // It has read all that it wanted.
            }
            process.onExit().join();
        }
    }
}
