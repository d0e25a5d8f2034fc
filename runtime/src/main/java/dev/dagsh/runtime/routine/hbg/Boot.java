package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.machine.TaskQueue;
import dev.dagsh.runtime.routine.chip.Chip;
import dev.dagsh.runtime.routine.chip.Offer;
import dev.dagsh.runtime.routine.chip.StopFlag;
import dev.dagsh.runtime.settings.Defect;
import org.jspecify.annotations.Nullable;

/** Initialises the pooled memory that the host did not copy in, and hangs every task on its lists. */
final class Boot extends Routine<Boot.Step> {
    enum Step {
        INITIALISE_QUEUES,
        INITIALISE_WAIT_LIST,
        LOAD_TASK,
        THEN_HANG_CANDIDATE,
        THEN_NEXT_TASK,
        START_SCHEDULERS
    }

    private final Subject task;
    private final HbgRuntime hbg;
    private final Chip chip;
    private final Scan wakeScan;
    private final Scan publishScan;
    private final @Nullable Fault refusal;
    private final boolean initialisesWaitList;
    private final int window;

    Boot(Frame frame, HbgRuntime hbg, Scan wakeScan) {
        super(frame, "boot", Step.values());
        this.hbg = hbg;
        this.wakeScan = wakeScan;
        chip = hbg.chip;
        task = subject(hbg.run.taskName());
        publishScan = new Scan(frame, hbg, hbg.publishLists, new Offer(frame, chip)::of);
        refusal = HostAccess.refusal(hbg.run);
        window = hbg.run.settings().hbgWindow().orElse(Integer.MAX_VALUE);
        initialisesWaitList = !hbg.run.has(Defect.WAIT_LIST_UNINITIALIZED);
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case INITIALISE_QUEUES -> {
                if (refusal != null) {
                    throw refusal;
                }
                chip.initialiseQueues();
                hbg.finished.forEach(TaskQueue::initialise);
                yield initialisesWaitList ? Step.INITIALISE_WAIT_LIST : nextTask();
            }
            case INITIALISE_WAIT_LIST -> {
                chip.waitList().initialise();
                yield nextTask();
            }
            case LOAD_TASK -> {
                if (t == window || chip.isTooWide(t)) {
                    chip.stop()
                            .set(
                                    t == window ? StopFlag.Reason.WINDOW_TOO_SMALL : StopFlag.Reason.COHORT_TOO_WIDE,
                                    task.take());
                    yield Step.START_SCHEDULERS;
                }
                hbg.run.events().emit(Event.SUBMITTED, t);
                for (int nth = 0; nth < hbg.links.producerCount(t); nth++) {
                    hbg.run.events().emit(Event.WIRED, t, hbg.links.producer(hbg.links.in(t, nth)), 0);
                }
                yield call(wakeScan.of(t), Step.THEN_HANG_CANDIDATE);
            }
            case THEN_HANG_CANDIDATE -> call(chip.work().mayBeEarly(t) ? publishScan.of(t) : null, Step.THEN_NEXT_TASK);
            case THEN_NEXT_TASK -> nextTask();
            case START_SCHEDULERS -> {
                if (hbg.run.tasks() == 0) {
                    chip.stop().finish();
                }
                chip.startSchedulers();
                yield done();
            }
        };
    }

    private Step nextTask() {
        int next = task.take() + 1;
        if (next == hbg.run.tasks()) {
            return Step.START_SCHEDULERS;
        }
        task.set(next);
        return Step.LOAD_TASK;
    }
}
