package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.program.Wires;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that one scheduler has completed, and whose references to their producers it has still to drop. It puts
 * that off until a pass finds no work or the queue is full, so a busy scheduler holds back reclaim.
 */
final class HeldReferences extends Routine<HeldReferences.Step> {
    enum Step {
        THEN_NEXT_TASK,
        THEN_NEXT_RETAINED
    }

    private static final int MOST_QUEUED = 256;

    private final Local nth = local("nth");
    private final Subject task;
    private final Wires wires;
    private final Unreference unreference;

    // The queue outlasts the routine. It is chained through the cells that all schedulers share, a task each.
    // Each of these holds one more than a task's number.
    private final Local oldest;
    private final Local newest;
    private final Local queued;
    private final Cells next;
    /** Whether this pass has found work. It is only noted while there is a queue for that to matter to. */
    private final Local isBusy;

    HeldReferences(Frame frame, TmrRuntime tmr, Unreference unreference) {
        super(frame, "let-go", Step.values());
        this.unreference = unreference;
        task = subject(tmr.run.taskName());
        wires = tmr.wires;
        oldest = frame.variable("oldest-held", tmr.run.taskName().orNone());
        newest = frame.variable("newest-held", tmr.run.taskName().orNone());
        queued = frame.variable("held", Format.NUMBER);
        isBusy = frame.variable("busy", Format.FLAG);
        next = tmr.heldNext;
    }

    /** Queues a task. Null unless that fills the queue, which must then be emptied at once. */
    @Nullable
    HeldReferences add(int completed) {
        if (queued.next() == 0) {
            oldest.set(completed + 1L);
        } else {
            next.poke(newest.get() - 1, completed + 1L);
        }
        newest.set(completed + 1L);
        isBusy.set(true);
        return queued.get() == MOST_QUEUED ? this : null;
    }

    void passBegins() {
        isBusy.set(false);
    }

    void foundWork() {
        isBusy.set(queued.isSet());
    }

    /** At the end of a pass. */
    boolean areDue() {
        return queued.isSet() && !isBusy.isSet();
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case THEN_NEXT_TASK -> queued.isSet() ? takeOldest() : done();
            case THEN_NEXT_RETAINED -> {
                int held = wires.nextIn(task.get(), nth.get(), Wires.HELD);
                nth.set(held + 1L);
                yield held == Wires.NONE
                        ? call(unreference.test(task.take()), Step.THEN_NEXT_TASK)
                        : call(unreference.drop(wires.producer(task.get(), held)), step);
            }
        };
    }

    private Step takeOldest() {
        task.set(oldest.get() - 1);
        queued.add(-1);
        oldest.set(next.peek(task.get()));
        next.poke(task.get(), 0);
        if (!queued.isSet()) {
            newest.set(0);
            isBusy.set(false);
        }
        return Step.THEN_NEXT_RETAINED;
    }
}
