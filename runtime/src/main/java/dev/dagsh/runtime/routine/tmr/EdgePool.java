package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.routine.program.RunContext;

/** A pool of one ring's edges. Entries are taken in the order of the tasks, and only the orchestrator frees them. */
final class EdgePool {
    final int size;
    private final int interval;
    private final Local taken;
    /** The id from which tasks still have their entries. */
    private final Local freedTo;
    /** How many entries were taken before each id. */
    private final Cells takenBefore;

    /** @param interval how far the tail must have moved since the last freeing */
    EdgePool(RunContext run, Ring ring, String name, int interval) {
        this.interval = interval;
        size = run.settings().depPool(ring.index).orElseThrow();
        String prefix = "ring" + ring.index + "." + name;
        taken = run.layout().local(prefix + "-taken", Format.NUMBER);
        freedTo = run.layout().local(prefix + "-freed-to", Format.NUMBER);
        takenBefore = run.layout()
                .cells(prefix + "-before", Region.Kind.PRIVATE, ring.tasks.length, Format.NUMBER, Format.NUMBER);
    }

    void begin(int id) {
        takenBefore.poke(id, taken.getLong());
    }

    void take(int entries) {
        taken.add(entries);
    }

    long free() {
        return size - taken.getLong() + takenBefore.peek(freedTo.get());
    }

    /** Frees the entries of all retired tasks, if it is time to. */
    void freeUpTo(long tail) {
        if (tail - freedTo.get() >= interval) {
            freedTo.set(tail);
        }
    }
}
