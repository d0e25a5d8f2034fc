package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.FailedAssertion;
import dev.dagsh.runtime.machine.Place;
import dev.dagsh.shell.js.heap.Births;
import dev.dagsh.shell.js.heap.Births.Birth;
import dev.dagsh.shell.js.heap.Custody;
import dev.dagsh.shell.js.heap.Engine;
import dev.dagsh.shell.js.heap.Heap;
import dev.dagsh.shell.session.Session;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** How runs call a realm's actors, conditions and kernels, through callbacks.js, and what those may not do meanwhile. */
final class Callbacks {
    private static final long LONG_SECONDS = 1;

    /** Runs that have called the realm's code, and what its script should find of them when it goes on. */
    interface Visitor {
        Heap heap();

        /** Makes its changes. With {@code lastRun}, the command has made one run, whose variables the script may see. */
        void leaveBehind(Custody custody, boolean lastRun);
    }

    final Value glue;

    private final Session session;
    private final Realm realm;
    private final String mainFile;
    private final Custody custody = new Custody();
    private final Births births = new Births();
    private final IdentityHashMap<Object, Integer> callers = new IdentityHashMap<>();
    private final IdentityHashMap<Object, String> quotes = new IdentityHashMap<>();
    private List<Birth> born = List.of();
    private volatile @Nullable Visitor visitor;
    private final AtomicInteger epoch = new AtomicInteger();
    private @Nullable KernelCalls kernels;
    /** Whose code is running. */
    private @Nullable String inside;

    private boolean muted;

    /** The realm must be entered. */
    Callbacks(Session session, Realm realm, String mainFile) {
        this.session = session;
        this.realm = realm;
        this.mainFile = mainFile;
        ProxyExecutable caller = unused -> callers.computeIfAbsent(Engine.caller(), call -> callers.size());
        glue = realm.load("callbacks.js").execute(caller);
    }

    /** Changes whenever the script has run, and may have changed what its functions do. */
    int epoch() {
        return epoch.get();
    }

    /** The script's state as it now stands, without what earlier runs have left in it. */
    Heap heap() {
        return realm.visit(custody::heap);
    }

    /** What the kernels of runs that begin now have in common. */
    KernelCalls kernels() {
        if (kernels == null) {
            kernels = new KernelCalls(this);
        }
        return kernels;
    }

    void visitedBy(Visitor runs) {
        if (!runs.equals(visitor)) {
            visitor = runs;
        }
    }

    /** Later runs learn the code anew. */
    void renew() {
        realm.visit(() -> {
            custody.renew();
            kernels = null;
            epoch.incrementAndGet();
            return this;
        });
    }

    /** The script is about to go on. The realm must be entered. */
    void giveBack(boolean lastRun) {
        Visitor last = visitor;
        visitor = null;
        kernels = null;
        epoch.incrementAndGet();
        births.attach(false);
        custody.giveBack(last == null ? null : last.heap(), () -> {
            if (last != null) {
                quietly(() -> {
                    last.leaveBehind(custody, lastRun);
                    return last;
                });
            }
        });
    }

    /** Refuses what would reach outside a run, or change it, from within. */
    void requireOutside(String function) {
        if (inside != null) {
            throw new BadInputException(
                    inside + " cannot call " + function + ": it is part of a run, and may be run many times");
        }
    }

    /** The same for chance and the clocks, in a way that the code cannot catch. */
    void requireNoRun(String function) {
        if (inside != null) {
            glue.invokeMember(
                    "mistake",
                    "is not deterministic: it calls " + function + ", but a run must follow from its seed alone");
        }
    }

    /** Whether the code is being run for a case that is no step of a run, so that it should print nothing. */
    boolean isMuted() {
        return muted;
    }

    <T extends @Nullable Object> T quietly(Supplier<T> work) {
        boolean before = muted;
        muted = true;
        try {
            return work.get();
        } finally {
            muted = before;
        }
    }

    /** Does work that no other thread may come between. */
    <T extends @Nullable Object> T alone(Supplier<T> work) {
        return realm.visit(work);
    }

    void warn(String message) {
        alone(() -> {
            session.warnOnce(message);
            return message;
        });
    }

    /**
     * Does work in which some of the user's code runs, on any thread.
     *
     * @param who the subject of messages
     * @param slowly follows "has run for 3 s" if the user interrupts it
     */
    <T> T call(Visitor runs, String who, String slowly, Supplier<T> work) {
        if (realm.isClosed()) {
            throw new BadInputException(
                    who + " cannot run, since its script has called exit; let the script end instead");
        }
        long[] start = {Long.MAX_VALUE};
        try {
            return realm.visit(() -> {
                start[0] = System.nanoTime();
                return inHeap(runs, work);
            });
        } catch (CancellationException interrupted) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - Math.min(start[0], System.nanoTime()));
            if (seconds >= LONG_SECONDS) {
                session.console()
                        .warning(who + " had run for " + seconds + " s " + slowly + "; is it in an endless loop?");
            }
            throw interrupted;
        }
    }

    private <T> T inHeap(Visitor runs, Supplier<T> work) {
        Heap heap = runs.heap();
        visitedBy(runs);
        custody.take(heap);
        boolean saved = false;
        try {
            T result = work.get();
            saved = true;
            return result;
        } finally {
            if (!saved) {
                heap.abandon();
            }
        }
    }

    /**
     * Calls a function that callbacks.js has guarded, and gives the elements of its result.
     *
     * @param near the line to blame for a mistake that has none of its own
     * @throws FailedAssertion if the user's code fails one
     */
    Object[] invoke(String who, @Nullable Place near, Value function, @Nullable Object... arguments) {
        Value result;
        inside = who;
        births.begin();
        try {
            result = function.execute(arguments);
        } finally {
            inside = null;
            born = births.end();
        }
        if (!result.hasArrayElements()) {
            throw problem(who, near, result);
        }
        if (births.sawAsyncCode()) {
            throw refusal(near, who, "makes a promise, but a run waits for none; leave out async and await");
        }
        return Engine.elements(result);
    }

    private RuntimeException problem(String who, @Nullable Place near, Value result) {
        String problem = result.getMember("problem").asString();
        Place place = place(
                result.getMember("file").asString(), result.getMember("line").asInt());
        if (result.getMember("assertion").asBoolean()) {
            return new FailedAssertion(place == null ? new Place(mainFile, 1, true) : place, problem);
        }
        return refusal(place == null ? near : place, who, problem);
    }

    /** The generators that the last {@link #invoke} has made. */
    List<Birth> born() {
        return born;
    }

    /** Refuses a generator that can no longer be run, unless it has been. */
    void requireStarted(String who, Birth birth) {
        if (!birth.hasStarted()) {
            String name = birth.name().isEmpty() ? "a generator" : "the generator " + birth.name();
            String file = birth.file() == null ? "" : birth.file();
            throw refusal(
                    place(file.substring(file.lastIndexOf('/') + 1), birth.line()),
                    who,
                    "calls " + name + " but never runs it; an actor runs one with yield*");
        }
    }

    static BadInputException refusal(@Nullable Place place, String who, String problem) {
        return new BadInputException((place == null ? "" : place + ": ") + who + " " + problem);
    }

    /** A function as it was written, or nothing if that is too long to quote. */
    String quoted(Object function) {
        return quotes.computeIfAbsent(
                Engine.codeOf(function),
                code -> glue.invokeMember("quoted", function).asString());
    }

    /** Null for line 0. */
    @Nullable
    Place place(String file, int line) {
        return line == 0 ? null : new Place(file, line, file.equals(mainFile));
    }

    /** Some names of outer variables, in words. */
    static String inWords(List<String> variables) {
        int most = 4;
        String more = variables.size() > most ? " and " + (variables.size() - most) + " more" : "";
        return String.join(", ", variables.subList(0, Math.min(most, variables.size()))) + more;
    }
}
