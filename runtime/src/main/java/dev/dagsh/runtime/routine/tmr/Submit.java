package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.capacity.Heap;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.chip.StopFlag;
import dev.dagsh.runtime.routine.chip.StopFlag.Reason;
import dev.dagsh.runtime.routine.program.MapWalk;
import dev.dagsh.runtime.routine.program.Orchestrator;
import dev.dagsh.runtime.settings.Defect;
import java.util.Arrays;

/** Takes a slot and heap for a task, waiting for the ring's tail if need be; then infers its producers and wires it. */
final class Submit extends Routine<Submit.Step> {
    enum Step {
        RESERVE_ROOM,
        TAKE_SLOT,
        THEN_INFER,
        THEN_WIRE
    }

    private final Subject task;
    private final TmrRuntime tmr;
    private final Rings rings;
    private final StopFlag stop;
    private final Heap[] heaps = new Heap[Rings.COUNT];
    private final Cleanup cleanup;
    private final MapWalk map;
    private final Wire wire;

    Submit(Frame frame, TmrRuntime tmr, Cleanup cleanup, MapWalk map, Wire wire) {
        super(frame, "submit", Step.values());
        this.tmr = tmr;
        this.cleanup = cleanup;
        this.map = map;
        this.wire = wire;
        task = subject(tmr.run.taskName());
        rings = tmr.rings;
        stop = tmr.chip.stop();
        Arrays.setAll(
                heaps,
                ring -> new Heap(
                        tmr.run.settings().heapBytes(ring),
                        !tmr.run.has(Defect.EMPTY_HEAP_REFUSES),
                        !tmr.run.has(Defect.FULL_HEAP_LOOKS_EMPTY)));
    }

    Submit of(int submitted) {
        task.set(submitted);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case RESERVE_ROOM -> stop.isSet() ? done(Orchestrator.ABORT) : reserve(rings.of(t));
            case TAKE_SLOT -> {
                rings.of(t).holder.store(rings.slot(t), t + 1L);
                rings.of(t).head.add(1);
                tmr.state.store(t, TmrRuntime.State.PENDING);
                tmr.references.store(t, 1);
                tmr.run.events().emit(Event.SUBMITTED, t);
                yield call(cleanup.before(t), Step.THEN_INFER);
            }
            case THEN_INFER -> {
                tmr.wires.findFixed(t);
                yield call(map.of(tmr.scopes.submittedAt(t), t), Step.THEN_WIRE);
            }
            case THEN_WIRE -> result() == Orchestrator.ABORT ? done(result()) : handOver(wire.of(t));
        };
    }

    private Step reserve(Ring ring) {
        int t = task.get();
        long bytes = rings.bytes(t);
        Heap heap = heaps[ring.index];
        if (tmr.chip.isTooWide(t) || bytes > heap.size()) {
            return giveUp(bytes > heap.size() ? Reason.HEAP_TOO_SMALL : Reason.COHORT_TOO_WIDE);
        }
        // With the window never full and no bytes to find, the tail cannot matter.
        long tail = rings.id(t) < ring.window - 1 && bytes == 0 ? 0 : ring.tail.load();
        if (rings.id(t) - tail >= ring.window - 1) {
            return awaitTail(ring, tail, Reason.WINDOW_TOO_SMALL);
        }
        long offset = heap.place(ring.heapTop.getLong(), ring.heapTail(tail), bytes);
        if (offset == Heap.NO_ROOM) {
            return awaitTail(ring, tail, Reason.HEAP_TOO_SMALL);
        }
        if (offset == Heap.RESTART) {
            ring.restartedAt.set(rings.id(t));
            offset = 0;
        }
        ring.heapTop.set(offset + bytes);
        if (ring.heapEnd.length() > 0) {
            ring.heapEnd.poke(rings.id(t), offset + bytes);
        }
        if (bytes > 0) {
            tmr.run.events().emit(Event.ALLOCATED, t, ring.index, offset);
        }
        return Step.TAKE_SLOT;
    }

    /** A task cannot retire while its scope is open, and only this thread could end that scope. */
    private Step awaitTail(Ring ring, long tail, Reason otherwise) {
        int t = task.get();
        boolean hopeless = tail < rings.id(t) && tmr.scopes.endsAt(ring.tasks[(int) tail]) > tmr.scopes.submittedAt(t);
        return hopeless ? giveUp(otherwise) : await(Step.RESERVE_ROOM);
    }

    private Step giveUp(Reason reason) {
        stop.set(reason, task.get());
        return done(Orchestrator.ABORT);
    }

    @Override
    protected Phrase waitsFor(Step step) {
        return Phrase.of(
                "the tail of ring ", rings.of(task.get()).index, " to move, to submit ", tmr.run.mention(task.get()));
    }
}
