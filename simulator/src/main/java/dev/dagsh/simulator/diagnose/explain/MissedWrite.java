package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.simulator.diagnose.explain.History.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step that did not see another actor's write to a cell. Most races are harmless. */
record MissedWrite(Kind kind, Node node, Node write, int address) {
    enum Kind {
        /** It read the cell, and the write came before its actor's next step acted on the value. */
        OVERTAKEN,
        /** It read the cell, the write came later, and its actor never looked again. */
        MISSED,
        /** It stored over the write without reading it. */
        OVERWRITES
    }

    /** A last look at a cell means something only if the run {@code ranOut}: went on while anyone could step. */
    static List<MissedWrite> all(History history, Layout layout, boolean ranOut) {
        List<MissedWrite> all = new ArrayList<>();
        for (Node node : history.nodes()) {
            for (int address : node.cells()) {
                if (layout.regionOf(address).kind() == Region.Kind.GHOST) {
                    continue;
                }
                Node overtaker = history.overtaker(node, address);
                add(all, Kind.OVERTAKEN, node, overtaker, address);
                if (ranOut && overtaker == null && !node.step.hasEffect()) {
                    add(all, Kind.MISSED, node, history.missedChange(node, address), address);
                }
                if (!node.reads(address)) {
                    add(all, Kind.OVERWRITES, node, history.source(node, address), address);
                }
            }
        }
        return all;
    }

    private static void add(List<MissedWrite> all, Kind kind, Node node, @Nullable Node write, int address) {
        if (write != null && write.step.actor() != node.step.actor()) {
            all.add(new MissedWrite(kind, node, write, address));
        }
    }
}
