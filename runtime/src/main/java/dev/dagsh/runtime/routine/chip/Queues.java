package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.Work.Kind;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.ArrayList;
import java.util.List;

/** The two sources of work, ready and early, with a queue for each kind of task. They live in pooled memory. */
public final class Queues {
    private final Work work;
    private final int earlyCapacity;
    private final TaskQueue[] ready;
    private final TaskQueue[] early;

    Queues(RunContext run, Work work) {
        this.work = work;
        earlyCapacity = run.settings().earlyQueue();
        ready = source(run, "ready", run.tasks());
        early = source(run, "early", work.hasEarlyWork() ? run.tasks() : 0);
    }

    private static TaskQueue[] source(RunContext run, String name, int tasks) {
        Cells links = TaskQueue.links(run.layout(), name + "-next", tasks, run.taskName());
        TaskQueue[] queues = new TaskQueue[Kind.values().length];
        for (Kind kind : Kind.values()) {
            queues[kind.ordinal()] = new TaskQueue(
                    run.layout(), name + "-" + Spelling.of(kind), Region.Kind.POOLED, links, run.taskName());
        }
        return queues;
    }

    TaskQueue of(Kind kind, boolean isEarly) {
        return (isEarly ? early : ready)[kind.ordinal()];
    }

    public TaskQueue dummies() {
        return of(Kind.DUMMY, false);
    }

    void pushReady(int task) {
        of(work.kind(task), false).push(task);
    }

    /** Returns whether it fitted. */
    boolean offerEarly(int task) {
        return of(work.kind(task), true).offer(task, earlyCapacity);
    }

    boolean nothingIsReady() {
        for (int kind = 0; kind < Kind.DUMMY.ordinal(); kind++) {
            if (!ready[kind].isEmpty()) {
                return false;
            }
        }
        return true;
    }

    void initialise() {
        for (int kind = 0; kind < ready.length; kind++) {
            ready[kind].initialise();
            early[kind].initialise();
        }
    }

    List<TaskQueue> all() {
        List<TaskQueue> all = new ArrayList<>(List.of(ready));
        all.addAll(List.of(early));
        return all;
    }
}
