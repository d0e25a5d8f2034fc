package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.FailedAssertion;
import dev.dagsh.runtime.machine.Place;
import dev.dagsh.shell.session.Session;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** How a run calls a realm's actors and kernels, through callbacks.js, and what they may not do meanwhile. */
final class Callbacks {
    private static final long LONG_SECONDS = 1;

    private final Session session;
    private final Realm realm;
    private final String mainFile;
    private @Nullable Value glue;
    /** Whose code is running. */
    private @Nullable String inside;

    Callbacks(Session session, Realm realm, String mainFile) {
        this.session = session;
        this.realm = realm;
        this.mainFile = mainFile;
    }

    /** What callbacks.js offers. */
    Value glue() {
        if (glue == null) {
            glue = realm.load("callbacks.js");
        }
        return glue;
    }

    /** Refuses what would reach outside a run, or change it, from within. */
    void requireOutside(String function) {
        if (inside != null) {
            throw new BadInputException(
                    inside + " cannot call " + function + ": it is part of a run, and may be run many times");
        }
    }

    /**
     * Calls a function that callbacks.js has guarded.
     *
     * @param who the subject of messages
     * @param slowly follows "has run for 3 s" if the user interrupts it
     */
    Value call(String who, String slowly, Supplier<Value> function) {
        if (realm.isClosed()) {
            throw new BadInputException(
                    who + " cannot run, since its script has called exit; let the script end instead");
        }
        long start = System.nanoTime();
        inside = who;
        try {
            return realm.enter(() -> checked(who, function.get()));
        } catch (CancellationException interrupted) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
            if (seconds >= LONG_SECONDS) {
                session.console()
                        .warning(who + " had run for " + seconds + " s " + slowly + "; is it in an endless loop?");
            }
            throw interrupted;
        } finally {
            inside = null;
        }
    }

    /** What went wrong comes back as the only kind of value that has the member {@code problem}. */
    private Value checked(String who, Value result) {
        if (result.hasArrayElements() || !result.hasMember("problem")) {
            return result;
        }
        String problem = result.getMember("problem").asString();
        Place place = place(result.getMember("place"));
        if (result.getMember("assertion").asBoolean()) {
            throw new FailedAssertion(place == null ? new Place(mainFile, 1, true) : place, problem);
        }
        throw new BadInputException((place == null ? "" : place + ": ") + who + " " + problem);
    }

    /** Reads {@code [file, line]}. */
    @Nullable
    Place place(Value pair) {
        if (pair.isNull()) {
            return null;
        }
        String file = pair.getArrayElement(0).asString();
        return new Place(file, pair.getArrayElement(1).asInt(), file.equals(mainFile));
    }
}
