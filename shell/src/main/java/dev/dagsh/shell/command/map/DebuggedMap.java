package dev.dagsh.shell.command.map;

import dev.dagsh.runtime.graph.Inference;
import dev.dagsh.runtime.routine.program.MapEntries;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.DebuggedRun;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.scene.device.GraphModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The TensorMap of rank 0, at the step where the debugger stands. */
record DebuggedMap(MapEntries.Standing map, boolean keyedByRun) {
    /** Null unless the debugger stands in a run of this scene, whose runtime keeps a map. A note says which map answers. */
    static @Nullable DebuggedMap of(Call call) {
        LastRun last = call.workspace().lastRun();
        DebuggedRun debugged = last == null ? null : last.debugged();
        if (last == null
                || debugged == null
                || !(debugged.debugger().model() instanceof GraphModel model)
                || !debugged.isStillOn(call.workspace().scene(call.settings()))) {
            return null;
        }
        MapEntries.Standing map = MapEntries.standing(model.machine());
        if (call.session().atPrompt()) {
            call.console()
                    .note(
                            map == null
                                    ? "this run does not change the map, so it is the same at every step"
                                    : "the map after step " + last.result().steps());
        }
        return map == null
                ? null
                : new DebuggedMap(map, model.context().settings().runtime() == RuntimeKind.HOST);
    }

    /** Newest first, each once. The run is by default that of the newest entry. */
    List<String> lookup(View view, @Nullable Integer run) {
        int wanted = run != null ? run : map.newestRun();
        List<Inference.Entry> found = new ArrayList<>(map.live());
        found.removeIf(entry -> (keyedByRun && entry.run() != wanted)
                || !entry.view().tensor().name().equals(view.tensor().name())
                || Overlap.of(view, entry.view()) == Overlap.NONE);
        Collections.reverse(found);
        return found.stream().map(Inference.Entry::owner).distinct().toList();
    }
}
