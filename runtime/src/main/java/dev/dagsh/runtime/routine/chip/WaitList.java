package dev.dagsh.runtime.routine.chip;

import static dev.dagsh.runtime.machine.Region.Kind.POOLED;
import static dev.dagsh.runtime.machine.Region.Kind.SHARED;

import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.program.KernelWaits;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Deferred tasks whose outside event, or whose waits, have still to be seen to end. The count, the lock and the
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

    private final RunContext run;
    private final Cells collected;
    private final KernelWaits kernelWaits;
    private final int deferredTasks;

    /** Those that have waits, and so no outside event. */
    private final BitSet waiting = new BitSet();

    WaitList(RunContext run, Cells collected, KernelWaits kernelWaits) {
        this.run = run;
        this.collected = collected;
        this.kernelWaits = kernelWaits;
        Layout layout = run.layout();
        deferredTasks =
                (int) IntStream.range(0, run.tasks()).filter(run::isDeferred).count();
        IntStream.range(0, run.tasks()).filter(run::defersWaits).forEach(waiting::set);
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

    /** Shared reads: whether a walk would complete a task. */
    public boolean hasFiredEntry() {
        if (firedCount.isSet()) {
            return true;
        }
        for (long entry = waiting.isEmpty() ? 0 : Math.min(count.load(), ENTRIES); entry > 0; entry--) {
            long task = entries.load((int) entry - 1) - 1;
            // Memory that was never initialised can hold anything.
            if (task >= 0 && task < run.tasks() && hasEnded((int) task)) {
                return true;
            }
        }
        return false;
    }

    /** Shared reads: whether all that an entry waits for has come. */
    boolean hasEnded(int task) {
        if (!waiting.get(task)) {
            return fired.isSet(task);
        }
        return collected.load(task) == run.parts(task)
                && run.counters().areMet(task)
                && (kernelWaits.awaitedBy(task) == KernelWaits.NOBODY || kernelWaits.mayFinish(task));
    }

    /** The most events that can be outstanding at once. Each needs an actor. */
    int mostArmed() {
        return Math.min(deferredTasks - waiting.cardinality(), ENTRIES);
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
        if (!waiting.get(task)) {
            armed.push(task);
        }
    }

    /** Under the lock. The last entry takes the place of the one that has fired. */
    void remove(int index, int task) {
        int last = entries.index(count.add(-1), count.address());
        entries.store(index, entries.load(last));
        entries.store(last, 0);
        if (waiting.get(task)) {
            run.events().emit(Event.FIRED, task);
        } else {
            firedCount.add(-1);
        }
        int next = overflow.pop();
        if (next != TaskQueue.NONE) {
            add(next);
        }
    }
}
