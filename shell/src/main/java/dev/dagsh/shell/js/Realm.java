package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.js.heap.Door;
import dev.dagsh.shell.session.PlacedRefusal;
import dev.dagsh.shell.session.ScriptFailure;
import dev.dagsh.shell.session.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** One set of JavaScript globals, with dagsh's functions among them. Turns exceptions around at the border. */
final class Realm {
    private static final String PROMPT = "prompt";

    private final Session session;
    private final Context context;
    private final Deque<Context> running;
    private final Door door;
    private final Imports imports;
    private final String mainFile;
    /** Held by the one thread that has entered the context. */
    private final ReentrantLock turn = new ReentrantLock();
    /** What globals.js returns. */
    private final Value support;
    /** Why the context was closed from inside: something that no script may catch. */
    private @Nullable RuntimeException ending;

    /** Null until the script hands over some code. */
    private volatile @Nullable Callbacks callbacks;

    private volatile boolean closed;

    Realm(Session session, Context context, Deque<Context> running, Journal journal) {
        this.session = session;
        this.context = context;
        this.door = new Door(context);
        this.running = running;
        this.imports = journal.imports();
        this.mainFile = Objects.requireNonNullElse(journal.text().main(), PROMPT);
        this.support = enter(() ->
                context.eval(resource("globals.js")).execute(new HostFunctions(session, this, journal).asObject()));
    }

    /** One of our own scripts, whose frames are left out of users' stacks. */
    static Source resource(String name) {
        try {
            return Source.newBuilder("js", Objects.requireNonNull(Realm.class.getResource(name)))
                    .name(Stacks.OWN + name)
                    .internal(true)
                    .build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Value load(String name) {
        return context.eval(resource(name));
    }

    Callbacks callbacks() {
        Callbacks known = callbacks;
        if (known == null) {
            known = visit(() -> new Callbacks(session, this, mainFile));
            callbacks = known;
        }
        return known;
    }

    /** Does that only if the script has handed over any code. */
    void withCallbacks(Consumer<Callbacks> work) {
        Callbacks known = callbacks;
        if (known != null) {
            work.accept(known);
        }
    }

    /** See {@link Callbacks#isMuted}. */
    boolean isMuted() {
        Callbacks known = callbacks;
        return known != null && known.isMuted();
    }

    boolean isClosed() {
        return closed;
    }

    /** As Node.js does: as a classic script if it is one, and else as a module, with imports and top-level await. */
    void run(Script script) {
        enter(() -> {
            Value classic = script.module() ? null : parseIfValid(script.asClassic());
            if (classic != null) {
                return classic.execute();
            }
            Value progress = support.invokeMember("watch", context.eval(script.asModule()));
            if (!progress.getMember("settled").asBoolean()) {
                throw new ScriptFailure("Error: " + script.name() + " awaits a promise that never settles", List.of());
            }
            return progress;
        });
    }

    @Nullable
    String evaluate(String code) {
        return enter(() -> {
            withCallbacks(runs -> runs.giveBack(true));
            Value progress = support.invokeMember("watch", parseTyped(code).execute());
            Value text = support.invokeMember("show", progress.getMember("value"));
            return text.isNull() ? null : text.asString();
        });
    }

    boolean isIncomplete(String code) {
        try {
            parseTyped(code);
            return false;
        } catch (PolyglotException e) {
            return e.isIncompleteSource();
        }
    }

    List<String> members(List<String> path) {
        Value names = support.invokeMember("members", ProxyArray.fromArray(path.toArray()));
        List<String> members = new ArrayList<>();
        for (long i = 0; i < names.getArraySize(); i++) {
            members.add(names.getArrayElement(i).asString());
        }
        return members;
    }

    /** Runs the script's own code. */
    private <T extends @Nullable Object> T enter(Supplier<T> work) {
        return visit(() -> session.asJavaScript(work));
    }

    /**
     * Runs JavaScript from Java, on any thread, one at a time. What it throws comes out as one of the exceptions that a
     * session reports.
     */
    <T extends @Nullable Object> T visit(Supplier<T> work) {
        try {
            // An interrupt may have come before there was a running context to tell.
            turn.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        running.push(context);
        try {
            return entered(work);
        } catch (PolyglotException e) {
            closed |= e.isCancelled();
            throw ending != null
                    ? ending
                    : Stacks.translate(e, thrown -> support.invokeMember("show", thrown), imports);
        } finally {
            running.remove(context);
            turn.unlock();
        }
    }

    private <T extends @Nullable Object> T entered(Supplier<T> work) {
        if (turn.getHoldCount() > 1) {
            return work.get();
        }
        door.enter();
        try {
            return work.get();
        } finally {
            door.leave();
        }
    }

    /**
     * Runs a command for the script. Its runs may call the script's code, from any thread.
     *
     * @param lastRun whether the script should then find in its variables what the command's run has left there
     */
    <T> T command(boolean lastRun, Supplier<T> work) {
        try {
            return callbacks == null ? work.get() : outside(work);
        } finally {
            if (!closed) {
                withCallbacks(runs -> runs.giveBack(lastRun));
            }
        }
    }

    private <T> T outside(Supplier<T> work) {
        boolean interrupted = false;
        door.leave();
        turn.unlock();
        try {
            return work.get();
        } catch (CancellationException e) {
            interrupted = true;
            throw e;
        } finally {
            turn.lock();
            if (!closed) {
                door.enter();
            }
            if (interrupted && !closed) {
                stopScript();
            }
        }
    }

    /** Ctrl-C found nobody in the context. Only the context's own interrupt is one that no script can catch. */
    private void stopScript() {
        withCallbacks(runs -> runs.giveBack(false));
        CompletableFuture<Void> stopping = CompletableFuture.runAsync(() -> Realms.interrupt(context));
        while (!stopping.isDone()) {
            context.safepoint();
            Thread.onSpinWait();
        }
    }

    /** Offers Java to JavaScript: a refusal becomes an {@code Error}, and all else stops the script. */
    ProxyExecutable function(ProxyExecutable body) {
        return arguments -> {
            try {
                return body.execute(arguments);
            } catch (BadInputException | PlacedRefusal e) {
                return support.invokeMember("fail", e.getMessage());
            } catch (ScriptFailure e) {
                return support.invokeMember(
                        "fail", messageOf(e), ProxyArray.fromArray(e.frames().toArray()));
            } catch (PolyglotException e) {
                throw e;
            } catch (CancellationException e) {
                // The context's own interrupt is on its way, and a script cannot catch that one.
                context.safepoint();
                throw e;
            } catch (RuntimeException e) {
                ending = e;
                closed = true;
                context.close(true);
                throw e;
            }
        };
    }

    /** The message of the {@code Error} that a refusal becomes. */
    static String messageOf(RuntimeException refusal) {
        return String.valueOf(refusal.getMessage()).replaceFirst("^Error: ", "");
    }

    private @Nullable Value parseIfValid(Source source) {
        try {
            return context.parse(source);
        } catch (PolyglotException e) {
            if (!e.isSyntaxError()) {
                throw e;
            }
            return null;
        }
    }

    /** At the prompt, braces around the whole input are an object before they are a block. */
    private Value parseTyped(String code) {
        List<String> readings = new ArrayList<>();
        if (code.strip().startsWith("{") && code.strip().endsWith("}")) {
            readings.add("(" + code + "\n)");
        }
        readings.add(code);
        if (code.contains("await")) {
            // A declaration must outlive the function that waits for its value.
            String body = code.replaceFirst("^\\s*(?:const|let|var)\\s+([\\w$]+\\s*=)", "globalThis.$1");
            readings.add("(async () => (" + body.replaceFirst(";\\s*$", "") + "\n))()");
            readings.add("(async () => {" + body + "\n})()");
        }
        for (String reading : readings) {
            Value program = parseIfValid(typed(reading));
            if (program != null) {
                return program;
            }
        }
        return context.parse(typed(code));
    }

    private static Source typed(String code) {
        return new Script(PROMPT, code, null, false).asClassic();
    }
}
