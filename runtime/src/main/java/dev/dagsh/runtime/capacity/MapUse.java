package dev.dagsh.runtime.capacity;

import dev.dagsh.runtime.graph.MapStep;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.routine.program.Scopes;
import dev.dagsh.runtime.settings.Settings;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** The most TensorMap entries that a graph has at once, when on tmr all have retired that can. */
final class MapUse {
    private final Plan plan;
    private final Scopes scopes;
    /** For each ring, the tasks that have not retired, oldest first. */
    private final List<IntArrayFIFOQueue> rings =
            Stream.generate(IntArrayFIFOQueue::new).limit(Settings.RINGS).toList();

    private final BitSet retired = new BitSet();
    private final int[] owned;
    private int live;
    private int most;
    private int task = -1;

    MapUse(Plan plan, Scopes scopes, boolean retires) {
        this.plan = plan;
        this.scopes = scopes;
        owned = new int[plan.graph().tasks().size()];
        int submitted = 0;
        for (int op = 0; op < plan.graph().ops().size(); op++) {
            if (submitted < owned.length && scopes.submittedAt(submitted) == op) {
                rings.get(scopes.ring(submitted)).enqueue(submitted++);
            }
            if (retires) {
                retireBefore(op);
            }
            for (MapStep step : plan.mapSteps(op)) {
                take(step);
                task = live > most ? submitted - 1 : task;
                most = Math.max(most, live);
            }
        }
    }

    private void retireBefore(int op) {
        for (IntArrayFIFOQueue ring : rings) {
            while (!ring.isEmpty() && scopes.endsAt(ring.firstInt()) < op) {
                live -= owned[ring.firstInt()];
                retired.set(ring.dequeueInt());
            }
        }
    }

    private void take(MapStep step) {
        if (step instanceof MapStep.Insert insert) {
            change(insert.entry(), 1);
        } else if (step instanceof MapStep.Remove remove) {
            Arrays.stream(remove.entries()).forEach(entry -> change(entry, -1));
        }
    }

    private void change(int entry, int by) {
        int owner = plan.entryOwner(entry);
        if (owner < 0) {
            live += by;
        } else if (!retired.get(owner)) {
            live += by;
            owned[owner] += by;
        }
    }

    int most() {
        return most;
    }

    /** The task that was submitted last when there were the most, or -1. */
    int task() {
        return task;
    }
}
