package dev.dagsh.runtime.routine.chip;

import static dev.dagsh.runtime.machine.Region.Kind.POOLED;
import static dev.dagsh.runtime.machine.Region.Kind.SHARED;

import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.stream.IntStream;

/**
 * Deferred tasks whose blocks have finished, and whose outside event is still to be seen. The count, the lock and the
 * entries live in pooled memory.
 */
public final class WaitList {
    static final int ENTRIES = 64;

    final Cell count;
    final Cell lock;
    final Cells entries;
    /** Those that found the list full. Each takes the next entry that comes free. */
    final TaskQueue overflow;

    /** Tasks on the list that no outside event has taken up yet. */
    final TaskQueue armed;

    final Cells fired;
    /** How many entries have fired. */
    final Cell firedCount;

    private final int deferredTasks;

    WaitList(RunContext run) {
        Layout layout = run.layout();
        deferredTasks =
                (int) IntStream.range(0, run.tasks()).filter(run::isDeferred).count();
        int tasks = deferredTasks == 0 ? 0 : run.tasks();
        count = layout.cell("wait-list.count", POOLED, Format.NUMBER);
        lock = layout.cell("wait-list.lock", POOLED, Format.words("free", "held"));
        entries = layout.cells(
                "wait-list.entries",
                POOLED,
                ENTRIES,
                Format.NUMBER,
                run.taskName().orNone());
        Cells links = TaskQueue.links(layout, "deferred-next", tasks, run.taskName());
        overflow = new TaskQueue(layout, "wait-list.overflow", SHARED, links, run.taskName());
        armed = new TaskQueue(layout, "armed-events", SHARED, links, run.taskName());
        fired = run.perTask("event-fired", Format.FLAG);
        firedCount = layout.cell("events-fired", Format.NUMBER);
    }

    /** A step of boot. */
    public void initialise() {
        count.store(0);
        lock.store(0);
    }

    public boolean isUsed() {
        return deferredTasks > 0;
    }

    /** A shared read. */
    public boolean hasFiredEntry() {
        return firedCount.isSet();
    }

    /** The most events that can be outstanding at once. Each needs an actor. */
    int mostArmed() {
        return Math.min(deferredTasks, ENTRIES);
    }

    /** Under the lock. */
    void add(int task) {
        long size = count.load();
        if (size == ENTRIES) {
            overflow.push(task);
            return;
        }
        entries.store(entries.index(size, count.address()), task + 1L);
        count.store(size + 1);
        armed.push(task);
    }

    /** Under the lock. The last entry takes the place of the one that has fired. */
    void remove(int index) {
        int last = entries.index(count.add(-1), count.address());
        entries.store(index, entries.load(last));
        entries.store(last, 0);
        firedCount.add(-1);
        int waiting = overflow.pop();
        if (waiting != TaskQueue.NONE) {
            add(waiting);
        }
    }
}
