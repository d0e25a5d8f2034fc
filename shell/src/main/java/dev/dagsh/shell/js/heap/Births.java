package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.instrumentation.AllocationEvent;
import com.oracle.truffle.api.instrumentation.AllocationListener;
import com.oracle.truffle.api.instrumentation.AllocationReporter;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunction.GeneratorState;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sees code being set up to run later: generators, which may never be started, and promises, which no run awaits. */
public final class Births {
    /** A generator, and the call that made it. */
    public static final class Birth {
        private final JSGeneratorObject generator;
        private final @Nullable Object call;

        private Birth(JSGeneratorObject generator, @Nullable Object call) {
            this.generator = generator;
            this.call = call;
        }

        public Object generator() {
            return generator;
        }

        public boolean hasStarted() {
            return generator.getGeneratorState() != GeneratorState.SuspendedStart;
        }

        /** That of its function, which may have none. */
        public String name() {
            return JSFrameUtil.getFunctionObject(generator.getGeneratorContext())
                    .getFunctionData()
                    .getName()
                    .toString();
        }

        /** The file of the call, as the script or its importer named it. */
        public @Nullable String file() {
            return section() instanceof SourceSection section
                    ? section.getSource().getName()
                    : null;
        }

        public int line() {
            return section() instanceof SourceSection section ? section.getStartLine() : 0;
        }

        private @Nullable Object section() {
            return call instanceof Node node ? node.getEncapsulatingSourceSection() : null;
        }
    }

    private final JSContext context = JSRealm.get(null).getContext();
    private final List<Birth> generators = new ArrayList<>();
    private final AllocationListener listener = new AllocationListener() {
        @Override
        public void onEnter(AllocationEvent event) {}

        @Override
        public void onReturnValue(AllocationEvent event) {
            if (watching && event.getValue() instanceof JSGeneratorObject generator) {
                generators.add(new Birth(generator, Engine.caller()));
            }
        }
    };

    private boolean attached;
    private boolean watching;
    private boolean sawPromise;

    /** Forgets what it has seen, and watches from now on. */
    public void begin() {
        attach(true);
        context.setPromiseHook((change, promise, parent) -> sawPromise = true);
        generators.clear();
        sawPromise = false;
        watching = true;
    }

    /** The generators that were made since {@link #begin}. */
    public List<Birth> end() {
        watching = false;
        context.setPromiseHook(null);
        return List.copyOf(generators);
    }

    public boolean sawAsyncCode() {
        return sawPromise;
    }

    /** Watching slows every allocation, so a script runs without it. */
    public void attach(boolean wanted) {
        if (wanted == attached) {
            return;
        }
        try {
            Method method = AllocationReporter.class.getDeclaredMethod(
                    wanted ? "addListener" : "removeListener", AllocationListener.class);
            method.setAccessible(true);
            method.invoke(context.getAllocationReporter(), listener);
            attached = wanted;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this version of Truffle reports no allocations", e);
        }
    }
}
