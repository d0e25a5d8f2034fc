package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import java.util.function.IntFunction;

/** Seals a task's wake list or publish list, and scans each waiter that was on it. */
final class Seal extends Routine<Seal.Step> {
    enum Step {
        SEAL_LIST,
        THEN_NEXT_WAITER
    }

    private final Subject task;
    private final Local waiter;
    private final WaiterLists lists;
    final Scan scan;

    Seal(Frame frame, HbgRuntime hbg, WaiterLists lists, IntFunction<Routine<?>> goOn) {
        super(frame, "seal", Step.values());
        this.lists = lists;
        task = subject(hbg.run.taskName());
        waiter = local("waiter", hbg.run.taskName().orNone());
        scan = new Scan(frame, hbg, lists, goOn);
    }

    Seal of(int producer) {
        task.set(producer);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            case SEAL_LIST -> {
                waiter.set(lists.head.exchange(task.take(), WaiterLists.SEALED));
                yield Step.THEN_NEXT_WAITER;
            }
            case THEN_NEXT_WAITER -> {
                int woken = waiter.get() - 1;
                if (woken < 0) {
                    yield done();
                }
                waiter.set(lists.next.peek(woken));
                lists.next.poke(woken, 0);
                yield call(scan.again(woken), step);
            }
        };
    }
}
