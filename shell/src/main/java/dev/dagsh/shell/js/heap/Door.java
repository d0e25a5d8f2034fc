package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.TruffleContext;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.js.runtime.JSRealm;
import java.util.concurrent.CancellationException;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/**
 * Lets a thread into a context and out of it. {@link Context#enter} would not do: closing the context leaves it
 * behind the thread's back, and the script's {@code catch} would run after its {@code exit}.
 */
public final class Door {
    private final TruffleContext context;
    private boolean entered;
    /** The other context, if any, that the thread was in. */
    private @Nullable Object before;

    public Door(Context outer) {
        outer.enter();
        try {
            outer.initialize("js");
            context = JSRealm.get(null).getEnv().getContext();
        } finally {
            outer.leave();
        }
    }

    /** For one thread at a time. Ctrl-C is for those who are inside, so this waits until it has passed. */
    public void enter() {
        while (!entered) {
            try {
                before = context.enter(null);
                entered = true;
            } catch (AbstractTruffleException interrupting) {
                Thread.onSpinWait();
            } catch (ThreadDeath closed) {
                throw new CancellationException();
            }
        }
    }

    public void leave() {
        if (entered) {
            entered = false;
            context.leave(null, before);
        }
    }
}
