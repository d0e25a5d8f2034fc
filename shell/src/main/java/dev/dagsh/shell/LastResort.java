package dev.dagsh.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dagsh.shell.render.Exit;
import org.jspecify.annotations.Nullable;

/**
 * Ends the process when a failure could not be reported in the usual way, as when memory is so short that even its
 * message cannot be made. Java itself would print a stack and exit with 1, which stands for a finding.
 */
final class LastResort implements Thread.UncaughtExceptionHandler {
    private final byte[] outOfMemory =
            "error: out of memory; raise the limit with DAGSH_JAVA_OPTS=-Xmx8g, say\n".getBytes(UTF_8);
    private final int shortOfMemory = Exit.BAD_INPUT.code();

    /** Let go of, to leave room for the last words. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] reserve = new byte[1 << 20];

    @Override
    public synchronized void uncaughtException(Thread thread, Throwable failure) {
        reserve = null;
        int status = shortOfMemory;
        try {
            if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
                System.err.write(outOfMemory, 0, outOfMemory.length);
            } else {
                status = Exit.INTERNAL_ERROR.code();
                System.err.println("error: internal error, please report it: " + failure);
            }
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }
}
