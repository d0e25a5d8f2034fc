package dev.dagsh.shell.workspace;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.simulator.diagnose.dump.Dump;
import dev.dagsh.simulator.diagnose.dump.DumpWriter;
import dev.dagsh.simulator.format.files.JsonWriter;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.scene.FinalValues;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.device.GraphModel;
import dev.dagsh.simulator.scene.device.TensorValues;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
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
    private String operand = "";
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

    /** The run of a dump, which commands name as {@code operand}. It can be read whether or not it still replays. */
    public static LastRun of(Dump dump, Scene scene, String operand) {
        LastRun last = new LastRun(scene, dump.result(), Statement.quote(List.of("dagsh", "replay", operand)));
        last.loaded = dump;
        last.operand = operand;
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
            recorded = loaded != null ? replay(loaded) : RecordedRun.of(scene, result);
        }
        return recorded;
    }

    private RecordedRun replay(Dump dump) {
        try {
            return dump.replay(scene);
        } catch (BadInputException e) {
            String aim = result.fault() == null ? "run its scene" : "find its fault";
            throw new BadInputException(e.getMessage() + ". To " + aim + " again: " + searchAnew(), e);
        }
    }

    /** A dump holds its scene and settings, so it is a source that any command can run. */
    private String searchAnew() {
        FaultReport fault = result.fault();
        if (fault == null || result.makespanUs() != null) {
            return Statement.quote(List.of("dagsh", "dispatch", operand));
        }
        List<String> words = new ArrayList<>(List.of("dagsh", "sweep", operand, "--runs", "100000", "--stop-on-fault"));
        if (fault.kind() != FaultKind.TASK_FAILED
                && scene instanceof GraphScene graph
                && graph.graph().tasks().stream().anyMatch(Task::fails)) {
            words.addAll(List.of("--allow", Spelling.of(FaultKind.TASK_FAILED)));
        }
        return Statement.quote(words);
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
