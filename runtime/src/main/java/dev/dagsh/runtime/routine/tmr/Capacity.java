package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.chip.StopFlag;
import dev.dagsh.runtime.routine.program.Scopes;

/**
 * Says why a graph did not fit, and which setting would do. The orchestrator waits for whatever can retire, so whether
 * a graph fits does not depend on the schedule, and can be worked out with each task retiring as its scope ends.
 */
final class Capacity {
    private final TmrRuntime tmr;
    private final Rings rings;
    private final Scopes scopes;

    Capacity(TmrRuntime tmr) {
        this.tmr = tmr;
        rings = tmr.rings;
        scopes = tmr.scopes;
    }

    void judge(StopFlag stop) {
        Phrase message = switch (stop.reason()) {
            case WINDOW_TOO_SMALL -> noSlot(stop.task());
            case HEAP_TOO_SMALL -> noBytes(stop.task());
            case MAP_FULL ->
                Phrase.of("The TensorMap is full at " + Cleanup.MAP_ENTRIES
                        + " entries, and none can retire (error 11).\n"
                        + "No setting raises that: end scopes sooner, or use --runtime hbg.");
            default -> null;
        };
        if (message != null) {
            throw new Fault(FaultKind.CAPACITY, message);
        }
    }

    private Phrase noSlot(int task) {
        Ring ring = rings.of(task);
        int error =
                scopes.endsAt(ring.oldest()) == scopes.endsAt(task) && scopes.depth(ring.oldest()) == scopes.depth(task)
                        ? 1
                        : 3;
        return Phrase.of(
                tmr.run.mention(task),
                " finds no slot in ring " + ring.index + ": a window of " + rings.window + " holds "
                        + (rings.window - 1) + ", and the scope of the oldest, ",
                tmr.run.mention(ring.oldest()),
                ", is still open (error " + error + ").\nIt would fit with --window " + windowNeeded() + ".");
    }

    private Phrase noBytes(int task) {
        long size = tmr.run.settings().heapBytes();
        Ring ring = rings.of(task);
        Phrase cause = rings.bytes(task) > size
                ? Phrase.of("the heap has only ", Quantities.size(size))
                : Phrase.of(
                        "the rest of its " + Quantities.size(size) + " is held from ",
                        tmr.run.mention(ring.oldest()),
                        " on, whose scope is still open");
        return Phrase.of(
                tmr.run.mention(task),
                " needs " + Quantities.size(rings.bytes(task)) + " in ring " + ring.index + ", but ",
                cause,
                " (error 2).\nIt would fit with --heap " + Quantities.size(heapNeeded(size)) + ".");
    }

    /** The least power of two that does. */
    private long windowNeeded() {
        int mostLive = 1;
        for (int index = 0; index < Rings.COUNT; index++) {
            int[] tasks = rings.get(index).tasks;
            int tail = 0;
            for (int id = 0; id < tasks.length; id++) {
                tail = tailAt(tasks, id, tail);
                mostLive = Math.max(mostLive, id - tail + 1);
            }
        }
        return Long.highestOneBit(mostLive) << 1;
    }

    /** The least larger power of two that does. */
    private long heapNeeded(long tooSmall) {
        long size = Math.max(1024, Long.highestOneBit(tooSmall) << 1);
        while (size < 1L << 62 && !fits(new Heap(size, true, true))) {
            size <<= 1;
        }
        return size;
    }

    private boolean fits(Heap heap) {
        for (int index = 0; index < Rings.COUNT; index++) {
            int[] tasks = rings.get(index).tasks;
            long[] ends = new long[tasks.length + 1];
            int tail = 0;
            int restartedAt = 0;
            for (int id = 0; id < tasks.length; id++) {
                tail = tailAt(tasks, id, tail);
                long offset = heap.place(ends[id], tail > restartedAt ? ends[tail] : 0, rings.bytes(tasks[id]));
                if (offset == Heap.NO_ROOM) {
                    return false;
                }
                restartedAt = offset == Heap.RESTART ? id : restartedAt;
                ends[id + 1] = Math.max(offset, 0) + rings.bytes(tasks[id]);
            }
        }
        return true;
    }

    /** The oldest id whose scope is still open when {@code id} is submitted. */
    private int tailAt(int[] tasks, int id, int from) {
        int tail = from;
        while (scopes.endsAt(tasks[tail]) < scopes.submittedAt(tasks[id])) {
            tail++;
        }
        return tail;
    }
}
