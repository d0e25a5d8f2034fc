package dev.dagsh.shell.js;

import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.simulator.scene.SceneScript;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;

/**
 * A kernel that is a JavaScript function.
 *
 * @param realm asked for only when the kernel is to be run, as the function is
 */
record ScriptedKernel(Journal script, int call, Supplier<Realm> realm, Supplier<Value> function)
        implements Kernel, SceneScript.Origin {
    @Override
    public Scope scope() {
        return realm.get().callbacks().kernels();
    }
}
