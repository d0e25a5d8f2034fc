package dev.dagsh.runtime.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/** Which scope each task was submitted in, and when that scope ended. Scope 0 is the run itself. */
final class Scopes {
    private static final int STILL_OPEN = Integer.MAX_VALUE;

    private final IntArrayList open = IntArrayList.of(0);
    private final IntArrayList tasksAtEnd = IntArrayList.of(STILL_OPEN);
    private final IntArrayList scopeOfTask = new IntArrayList();
    private final BitSet manual = new BitSet();

    void begin(boolean isManual) {
        manual.set(tasksAtEnd.size(), isManual);
        open.push(tasksAtEnd.size());
        tasksAtEnd.add(STILL_OPEN);
    }

    void end(int tasksSoFar) {
        tasksAtEnd.set(open.popInt(), tasksSoFar);
    }

    void submit() {
        scopeOfTask.add(open.topInt());
    }

    /** Whether the innermost open scope is manual. */
    boolean isManual() {
        return manual.get(open.topInt());
    }

    /** Whether the scope of one task had ended by the time a later task was submitted. */
    boolean endedBefore(int task, int later) {
        return tasksAtEnd.getInt(scopeOfTask.getInt(task)) <= later;
    }
}
