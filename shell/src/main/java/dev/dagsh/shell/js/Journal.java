package dev.dagsh.shell.js;

import dev.dagsh.simulator.scene.SceneScript;
import dev.dagsh.simulator.scene.ScriptRun;
import java.util.List;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a realm and all that is outside it. A {@link Recording} lets each call through and keeps its answer.
 * A {@link Rerun} gives those answers again, and lets nothing through.
 */
interface Journal extends SceneScript.Script {
    /** Under this name a dump keeps the defines, if there are any. */
    String DEFINES = "defines";

    Imports imports();

    List<String> args();

    /** As JSON; empty if there are none. */
    String defines();

    /** As {@link #soFar}, for one who needs no answers. It is never refused. */
    ScriptRun text();

    /** Whether the script's printing and its {@code exit} take effect. */
    boolean isLive();

    /** The number of the call that is being made. */
    int currentCall();

    /**
     * Makes one call.
     *
     * @param code the protocol or kernel that the call hands over, if any
     * @param work does it, and gives its answer if it has one
     */
    @Nullable
    String call(String name, @Nullable Value code, Supplier<@Nullable String> work);

    /**
     * Reads something outside that changes nothing, such as the clock. It is no call, and may happen inside a run.
     *
     * @param what names the thing, and the moment if its value changes with time
     */
    String see(String what, Supplier<String> value);
}
