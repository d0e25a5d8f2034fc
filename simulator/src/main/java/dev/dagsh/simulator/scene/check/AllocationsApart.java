package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.capacity.Demand;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.stream.IntStream;

/** No allocation shares a byte with another of its ring whose task has not retired. */
final class AllocationsApart {
    private static final int RINGS = 4;

    private final RunContext run;
    private final Retirements retirements;
    private final long[] bytes;

    // Each ring's allocations are chained, newest first.
    private final GhostCells offset;
    private final GhostCells older;
    private final GhostCells newest;

    // A range of each ring that is known to be free, so that most allocations need no walk of the chain.
    private final GhostCells freeFrom;
    private final GhostCells freeTo;

    AllocationsApart(RunContext run, Retirements retirements) {
        this.run = run;
        this.retirements = retirements;
        bytes = IntStream.range(0, run.tasks())
                .mapToObj(run::task)
                .mapToLong(Demand::heapBytes)
                .toArray();
        int tasks = run.anyTask(task -> !task.allocations().isEmpty()) ? run.tasks() : 0;
        Layout layout = run.layout();
        offset = layout.ghosts("allocated-at", tasks, run.taskName(), Format.NUMBER);
        older = layout.ghosts(
                "allocated-before", tasks, run.taskName(), run.taskName().orNone());
        newest = layout.ghosts(
                "allocated-last", RINGS, Format.NUMBER, run.taskName().orNone());
        freeFrom = layout.ghosts("free-from", RINGS, Format.NUMBER, Format.NUMBER);
        freeTo = layout.ghosts("free-to", RINGS, Format.NUMBER, Format.NUMBER);
    }

    void attach() {
        run.events().listen((event, task, ring, start) -> allocate(task, ring, start), Event.ALLOCATED);
    }

    private void allocate(int task, int ring, long start) {
        long end = start + bytes[task];
        if (start < freeFrom.get(ring) || end > freeTo.get(ring)) {
            freeTo.set(ring, nextLiveAbove(task, ring, start));
        }
        freeFrom.set(ring, end);
        offset.set(task, start);
        older.set(task, newest.get(ring));
        newest.set(ring, task + 1L);
    }

    /** A ring retires in order, so the walk ends at the first task that has. */
    private long nextLiveAbove(int task, int ring, long start) {
        long above = Long.MAX_VALUE;
        for (int live = (int) newest.get(ring) - 1;
                live >= 0 && !retirements.has(live);
                live = (int) older.get(live) - 1) {
            long from = offset.get(live);
            if (from < start + bytes[task] && start < from + bytes[live]) {
                throw new Fault(
                        FaultKind.HEAP_OVERLAP,
                        Phrase.of(
                                run.mention(task),
                                " was given bytes " + start + " to " + (start + bytes[task]) + " of ring " + ring
                                        + ", but ",
                                run.mention(live),
                                " still owns " + from + " to " + (from + bytes[live]) + "."));
            }
            above = from > start ? Math.min(above, from) : above;
        }
        return above;
    }
}
