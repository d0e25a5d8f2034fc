package dev.dagsh.shell.workspace;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.diagnose.dump.Dump;
import dev.dagsh.simulator.diagnose.dump.DumpWriter;
import dev.dagsh.simulator.format.files.JsonWriter;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.scene.FinalValues;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.device.GraphModel;
import dev.dagsh.simulator.scene.device.TensorValues;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * The run that commands such as {@code dump} look into. It keeps the scene and settings that it ran with, whatever
 * has changed since, so running it again takes the same steps.
 */
public final class LastRun {
    private final Scene scene;
    private final RunResult result;
    private final String again;
    private @Nullable RecordedRun recorded;
    private @Nullable Dump loaded;
    private @Nullable TensorValues values;
    private @Nullable DebuggedRun debugged;

    /**
     * A seeded or a timed run. Its choices are worked out only if someone asks.
     *
     * @param again the command that shows it again
     */
    public LastRun(Scene scene, RunResult result, String again) {
        this.scene = scene;
        this.result = result;
        this.again = again;
    }

    /** A run whose steps were chosen in any other way. */
    public static LastRun of(RecordedRun run, String again) {
        LastRun last = new LastRun(run.scene(), run.result(), again);
        last.recorded = run;
        return last;
    }

    /** The run of a dump. It can be read whether or not it still replays. */
    public static LastRun of(Dump dump, Scene scene, String again) {
        LastRun last = new LastRun(scene, dump.result(), again);
        last.loaded = dump;
        return last;
    }

    /** The debugger's run, as far as it has come. */
    public static LastRun of(DebuggedRun debugged) {
        LastRun last = of(debugged.debugger().run(), "replay");
        last.debugged = debugged;
        return last;
    }

    /** Null unless the debugger made this run. */
    public @Nullable DebuggedRun debugged() {
        return debugged;
    }

    public Scene scene() {
        return scene;
    }

    public RunResult result() {
        return result;
    }

    public String again() {
        return again;
    }

    /** Refuses a dump that today's model does not follow. */
    public RecordedRun recorded() {
        if (recorded == null) {
            recorded = loaded != null ? loaded.replay(scene) : RecordedRun.of(scene, result);
        }
        return recorded;
    }

    /** Spares {@link #values} a second run of the kernels. The model must stay where this run left it. */
    public LastRun withValuesOf(Model model) {
        if (model instanceof GraphModel graph && !FinalValues.goesOn(result)) {
            values = graph.values();
        }
        return this;
    }

    /** See {@link FinalValues}. */
    public TensorValues values(GraphScene ofGraph) {
        if (values == null) {
            values = FinalValues.of(ofGraph, recorded());
        }
        return values;
    }

    public void writeDump(Writer out) throws IOException {
        JsonWriter.write(out, json -> DumpWriter.write(json, dump()));
    }

    public Dump dump() {
        return loaded != null ? loaded : Dump.of(recorded());
    }
}
