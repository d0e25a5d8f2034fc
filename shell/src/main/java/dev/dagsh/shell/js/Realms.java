package dev.dagsh.shell.js;

import dev.dagsh.shell.session.Session;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.io.IOAccess;

/** Makes a session's realms, and passes Ctrl-C on to those that are running. */
final class Realms {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    static {
        // Truffle unpacks a native library into the home folder, and warns if it cannot. Scripts have no use for it.
        System.setProperty("polyglotimpl.AttachLibraryFailureAction", "ignore");
    }

    private final Session session;
    private final Deque<Context> running = new ConcurrentLinkedDeque<>();
    private final Engine engine = Engine.newBuilder("js")
            .option("engine.WarnInterpreterOnly", "false")
            .logHandler(OutputStream.nullOutputStream())
            .build();

    Realms(Session session) {
        this.session = session;
        session.onInterrupt(() -> running.forEach(Realms::interrupt));
    }

    /** A realm that can import files, but has no Java classes, processes, threads or network. */
    Realm create(Journal journal) {
        Context context = Context.newBuilder("js")
                .engine(engine)
                .allowHostAccess(HostAccess.NONE)
                .allowIO(IOAccess.newBuilder().fileSystem(journal.imports()).build())
                .allowExperimentalOptions(true)
                .option("js.load", "false")
                .option("js.print", "false")
                .option("js.console", "false")
                .option("js.graal-builtin", "false")
                .option("js.java-package-globals", "false")
                .option("js.performance", "true")
                .option("js.unhandled-rejections", "throw")
                .build();
        return new Realm(session, context, running, journal);
    }

    /** An interrupt keeps the realm's variables. A script that will not stop for one loses them. */
    static void interrupt(Context context) {
        try {
            context.interrupt(PATIENCE);
        } catch (TimeoutException e) {
            context.close(true);
        } catch (IllegalStateException closedMeanwhile) {
            // The script ended by itself, and its realm with it.
        }
    }
}
