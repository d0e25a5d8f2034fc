package dev.dagsh.benchmarks.peers;

import static dev.dagsh.benchmarks.peers.HostSteps.A;
import static dev.dagsh.benchmarks.peers.HostSteps.ANY;
import static dev.dagsh.benchmarks.peers.HostSteps.B;
import static dev.dagsh.benchmarks.peers.HostSteps.C;
import static dev.dagsh.benchmarks.peers.HostSteps.NONE;
import static dev.dagsh.benchmarks.peers.HostSteps.PINNED;

import dev.dagsh.benchmarks.peers.HostSteps.Wake;
import org.jetbrains.lincheck.datastructures.Validate;

/** The three threads of scenes/erase-race.dagsh. Lincheck makes one of these for each schedule. */
public final class HostThreads {
    static final String LOST_DEPENDENCY = "C started before B had finished";

    private final HostSteps host = new HostSteps(!LincheckRun.DEFECT);

    public void orchestrator() {
        host.takeSlot(A);
        host.insertEntry(A);
        publish(A);

        host.takeSlot(B);
        host.removeEntries();
        host.insertEntry(B);
        publish(B);

        unreference(A);
        unreference(B);

        host.takeSlot(C);
        int producer = host.lookUp();
        if (producer != NONE) {
            host.joinProducer(producer);
        }
        publish(C);
        unreference(C);

        while (!host.allTasksAreDone()) {
            Thread.onSpinWait();
        }
        host.setStop();
    }

    public void scheduler() {
        boolean busy = false;
        do {
            for (int task = host.popCompletion(); task != NONE; task = host.popCompletion()) {
                busy = false;
                complete(task);
            }
            busy = busy || host.assignTask(PINNED) || host.assignTask(ANY);
        } while (awaitWakeUp() == Wake.WORK);
    }

    public void worker() {
        for (int done = 0; done < 3; done++) {
            host.finishTask(awaitTask());
        }
    }

    @Validate
    public void judge() {
        LincheckRun.countSchedule();
        if (host.hasLostDependency()) {
            throw new IllegalStateException(LOST_DEPENDENCY);
        }
    }

    private void publish(int task) {
        if (host.publishCount(task)) {
            host.pushReady(task);
            host.wakeScheduler();
        }
    }

    private void complete(int task) {
        if (host.setFinalState(task) && host.releaseConsumer()) {
            host.pushReady(C);
        }
        unreference(task);
        int producer = task == C ? host.producerOfC() : NONE;
        if (producer != NONE) {
            unreference(producer);
        }
        host.countDone();
    }

    private void unreference(int task) {
        if (host.dropReference(task) && host.consume(task)) {
            host.eraseEntries(task);
        }
    }

    private Wake awaitWakeUp() {
        Wake wake;
        do {
            wake = host.checkWakeUp();
        } while (wake == Wake.NOT_YET);
        return wake;
    }

    private int awaitTask() {
        int task;
        do {
            task = host.startTask();
        } while (task == NONE);
        return task;
    }
}
