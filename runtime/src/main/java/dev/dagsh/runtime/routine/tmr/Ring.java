package dev.dagsh.runtime.routine.tmr;

import static dev.dagsh.runtime.machine.Region.Kind.PRIVATE;

import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;

/** A window of task slots and a heap. A task's <i>id</i> is its place among the ring's tasks, in submit order. */
final class Ring {
    final int index;
    final int window;
    /** By id. */
    final int[] tasks;

    /** The oldest id that has not retired. */
    final Cell tail;

    final Cell lock;
    /** The task in each slot. */
    final Cells holder;

    // The orchestrator's own.
    final Local head;
    final Local heapTop;
    /** The id that last restarted the heap. Older tasks no longer move the heap's tail. */
    final Local restartedAt;
    /** The oldest id whose map entries have not been cleaned up. */
    final Local cleaned;
    /** The heap's top just after each id's allocation. */
    final Cells heapEnd;

    Ring(RunContext run, int index, int[] tasks, boolean allocates) {
        this.index = index;
        this.tasks = tasks;
        window = run.settings().window(index);
        Layout layout = run.layout();
        String name = "ring" + index + ".";
        tail = layout.cell(
                name + "tail",
                Format.naming(id -> id < tasks.length ? run.mention(tasks[(int) id]) : Phrase.of("end")));
        lock = layout.cell(name + "lock", Format.words("free", "held"));
        int slots = Math.min(window, tasks.length);
        holder =
                layout.cells(name + "slot", slots, Format.NUMBER, run.taskName().orNone());
        head = layout.local(name + "head", Format.NUMBER);
        heapTop = layout.local(name + "heap-top", Format.NUMBER);
        restartedAt = layout.local(name + "restarted-at", Format.NUMBER);
        cleaned = layout.local(name + "cleaned", Format.NUMBER);
        heapEnd = layout.cells(name + "heap-end", PRIVATE, allocates ? tasks.length : 0, Format.NUMBER, Format.NUMBER);
    }

    /** Where the heap's live bytes begin, when the ids below {@code retired} have retired. */
    long heapTail(long retired) {
        return heapEnd.length() > 0 && retired > restartedAt.get() ? heapEnd.peek((int) retired - 1) : 0;
    }

    /** For display: the task at the tail, or -1 if the ring is empty. */
    int oldest() {
        return tail.peek() < head.get() ? tasks[(int) tail.peek()] : -1;
    }
}
