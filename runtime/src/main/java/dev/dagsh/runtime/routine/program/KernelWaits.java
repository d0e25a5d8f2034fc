package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import java.util.BitSet;

/** {@code --waits-for}: kernels that cannot finish until another task has run. The runtime knows nothing of it. */
public final class KernelWaits {
    public static final int NOBODY = -1;

    private final RunContext run;
    private final int[] awaited;
    private final BitSet isAwaited = new BitSet();
    private final Cells partsRun;

    public KernelWaits(RunContext run) {
        this.run = run;
        awaited = new int[run.tasks()];
        for (int task = 0; task < awaited.length; task++) {
            String name = run.task(task).waitsFor();
            awaited[task] = name == null ? NOBODY : run.plan().graph().indexOf(name);
            if (name != null) {
                isAwaited.set(awaited[task]);
            }
        }
        partsRun = run.layout().cells("parts-run", isAwaited.length(), run.taskName(), Format.NUMBER);
    }

    /** The task that this one waits for, or {@link #NOBODY}. */
    public int awaitedBy(int task) {
        return awaited[task];
    }

    /** A shared read, for a task that waits for somebody. */
    public boolean mayFinish(int task) {
        return partsRun.load(awaited[task]) >= run.parts(awaited[task]);
    }

    /** For display. */
    public boolean isHeldUp(int task) {
        return awaited[task] != NOBODY && partsRun.peek(awaited[task]) < run.parts(awaited[task]);
    }

    /** The link of a wait-for chain for a task that {@link #isHeldUp}. */
    public TaskRuntime.Wait waitOf(int task) {
        return TaskRuntime.Wait.on(
                awaited[task], run.mention(task), " cannot finish until ", run.mention(awaited[task]), " has run.");
    }

    public void partFinished(int task) {
        if (isAwaited.get(task)) {
            partsRun.add(task, 1);
        }
    }
}
