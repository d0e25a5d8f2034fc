package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.settings.Defect;

/**
 * Moves a ring's tail past its consumed tasks. The lock is only tried. Its holder may already have passed over the task
 * of whoever misses it; so that one sets the ring's pending bit, and an idle scheduler scans again.
 */
final class Reclaim extends Routine<Reclaim.Step> {
    enum Step {
        THEN_BEGIN,
        CHECK_PENDING_RINGS,
        TRY_RING_LOCK,
        SET_PENDING_BIT,
        CLEAR_PENDING_BIT,
        RETIRE_IF_CONSUMED,
        PUBLISH_TAIL,
        UNLOCK_RING
    }

    private final Local index = local("ring");
    private final Local cursor = local("cursor");
    private final Local isRetry = local("retry", Format.FLAG);
    private final Subject task;
    private final TmrRuntime tmr;
    private final Cells pending;
    private final boolean setsPendingBit;

    Reclaim(Frame frame, TmrRuntime tmr) {
        super(frame, "reclaim", Step.values());
        this.tmr = tmr;
        task = subject(tmr.run.taskName());
        pending = tmr.rings.pendingAdvance;
        setsPendingBit = !tmr.run.has(Defect.RING_ADVANCE_LOST);
    }

    Reclaim afterConsuming(int consumed) {
        task.set(consumed);
        index.set(tmr.rings.of(consumed).index);
        return this;
    }

    Reclaim whenIdle() {
        isRetry.set(true);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        Ring ring = tmr.rings.get(index.get());
        return switch (step) {
            case THEN_BEGIN -> isRetry.isSet() ? Step.CHECK_PENDING_RINGS : Step.TRY_RING_LOCK;
            case CHECK_PENDING_RINGS -> {
                long bits = pending.load(0);
                index.set(bits == 0 ? 0 : Long.numberOfTrailingZeros(bits));
                yield bits == 0 ? done() : Step.TRY_RING_LOCK;
            }
            case TRY_RING_LOCK -> {
                if (!ring.lock.cas(0, 1)) {
                    yield setsPendingBit && !isRetry.isSet() ? Step.SET_PENDING_BIT : done();
                }
                cursor.set(ring.tail.peek());
                yield isRetry.take() != 0 ? Step.CLEAR_PENDING_BIT : nextTask(ring);
            }
            case SET_PENDING_BIT -> {
                pending.setBits(0, 1L << ring.index);
                yield done();
            }
            // Before the scan, so that a task consumed during it sets the bit anew.
            case CLEAR_PENDING_BIT -> {
                pending.clearBits(0, 1L << ring.index);
                yield nextTask(ring);
            }
            case RETIRE_IF_CONSUMED -> {
                if (tmr.state.load(task.get()) != TmrRuntime.State.CONSUMED) {
                    yield endScan(ring);
                }
                tmr.run.events().emit(Event.RETIRED, task.get(), ring.index, 0);
                cursor.add(1);
                yield nextTask(ring);
            }
            case PUBLISH_TAIL -> {
                ring.tail.store(cursor.take());
                yield Step.UNLOCK_RING;
            }
            case UNLOCK_RING -> {
                ring.lock.store(0);
                yield done();
            }
        };
    }

    private Step nextTask(Ring ring) {
        if (cursor.get() == ring.tasks.length) {
            return endScan(ring);
        }
        task.set(ring.tasks[cursor.get()]);
        return Step.RETIRE_IF_CONSUMED;
    }

    private Step endScan(Ring ring) {
        task.set(Subject.NONE);
        return cursor.get() == ring.tail.peek() ? Step.UNLOCK_RING : Step.PUBLISH_TAIL;
    }
}
