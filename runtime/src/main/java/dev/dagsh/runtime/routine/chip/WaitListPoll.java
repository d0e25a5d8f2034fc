package dev.dagsh.runtime.routine.chip;

import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import java.util.function.IntFunction;

/** Walks the {@link WaitList} from its last entry down, and completes each task whose event or waits have ended. */
public final class WaitListPoll extends Routine<WaitListPoll.Step> {
    /** The steps, as a trace names them. */
    public enum Step {
        READ_WAIT_COUNT,
        TRY_WAIT_LOCK,
        THEN_NEXT_ENTRY,
        READ_WAIT_ENTRY,
        REMOVE_WAIT_ENTRY,
        UNLOCK_WAIT_LIST
    }

    private final Local index = local("index");
    private final Subject task;
    private final Local countWhenWalked;
    private final WaitList list;
    private final IntFunction<Routine<?>> complete;

    public WaitListPoll(Frame frame, Chip chip, IntFunction<Routine<?>> complete) {
        super(frame, "poll", Step.values());
        this.complete = complete;
        list = chip.waitList;
        task = subject(chip.run.taskName());
        countWhenWalked = frame.variable("wait-count-walked", Format.NUMBER);
    }

    @Override
    protected Step advance(Step step) {
        return switch (step) {
            // The real poller walks in every pass. Here it skips a walk that would only repeat its last, and so can
            // sleep.
            case READ_WAIT_COUNT -> {
                long count = list.count.load();
                boolean walk = count > 0 && (count != countWhenWalked.getLong() || list.hasFiredEntry());
                yield walk ? Step.TRY_WAIT_LOCK : done();
            }
            case TRY_WAIT_LOCK -> {
                if (!list.lock.cas(0, 1)) {
                    yield done();
                }
                index.set(list.count.load());
                yield Step.THEN_NEXT_ENTRY;
            }
            case THEN_NEXT_ENTRY -> {
                index.add(-1);
                yield index.getLong() < 0 ? Step.UNLOCK_WAIT_LIST : Step.READ_WAIT_ENTRY;
            }
            case READ_WAIT_ENTRY -> {
                int entry = list.entries.index(index.getLong(), list.count.address());
                int waiting = list.fired.index(list.entries.load(entry) - 1, list.entries.address(entry));
                if (!list.hasEnded(waiting)) {
                    yield Step.THEN_NEXT_ENTRY;
                }
                task.set(waiting);
                yield Step.REMOVE_WAIT_ENTRY;
            }
            case REMOVE_WAIT_ENTRY -> {
                list.remove(index.get(), task.get());
                yield call(complete.apply(task.take()), Step.THEN_NEXT_ENTRY);
            }
            case UNLOCK_WAIT_LIST -> {
                countWhenWalked.set(list.count.peek());
                list.lock.store(0);
                yield done();
            }
        };
    }
}
