package dev.dagsh.shell;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The process: the real streams, signals and the exit status. */
public final class Main {
    private static final long GRACE_SECONDS = 5;

    private Main() {}

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler(new LastResort());
        StandardStreams streams = new StandardStreams();
        Dagsh dagsh = new Dagsh(streams.console());
        CountDownLatch done = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> windDown(dagsh, streams, done), "wind-down"));
        int status = dagsh.run(List.of(args));
        done.countDown();
        System.exit(status);
    }

    /**
     * On Ctrl-C or SIGTERM, lets the command print what it has so far and remove its unfinished files. Java then
     * exits with the signal's status, 130 for Ctrl-C.
     */
    private static void windDown(Dagsh dagsh, StandardStreams streams, CountDownLatch done) {
        try {
            if (dagsh.interrupt() && !streams.waitsForInput() && !done.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
                streams.console().note("interrupted");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
