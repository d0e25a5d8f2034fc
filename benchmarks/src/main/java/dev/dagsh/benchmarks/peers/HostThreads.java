package dev.dagsh.benchmarks.peers;

import static dev.dagsh.benchmarks.peers.HostSteps.A;
import static dev.dagsh.benchmarks.peers.HostSteps.ANY;
import static dev.dagsh.benchmarks.peers.HostSteps.B;
import static dev.dagsh.benchmarks.peers.HostSteps.C;
import static dev.dagsh.benchmarks.peers.HostSteps.NONE;
import static dev.dagsh.benchmarks.peers.HostSteps.PINNED;
import static dev.dagsh.benchmarks.peers.HostSteps.WORK;

import dev.dagsh.benchmarks.peers.HostSteps.Wait;
import org.jetbrains.lincheck.datastructures.Validate;

/** The three threads of scenes/erase-race.dagsh. Lincheck makes one of these for each schedule. */
public final class HostThreads {
    static final String LOST_DEPENDENCY = "C started before B had finished";

    private final HostSteps host = new HostSteps(!LincheckRun.DEFECT);

    public void orchestrator() throws InterruptedException {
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

        await(Wait.ALL_TASKS);
        host.setStop();
        signal(Wait.WAKE_UP);
    }

    public void scheduler() throws InterruptedException {
        boolean busy = false;
        do {
            for (int task = host.popCompletion(); task != NONE; task = host.popCompletion()) {
                busy = false;
                complete(task);
            }
            if (!busy && (host.assignTask(PINNED) || host.assignTask(ANY))) {
                busy = true;
                signal(Wait.TASK);
            }
        } while (await(Wait.WAKE_UP) == WORK);
    }

    public void worker() throws InterruptedException {
        for (int done = 0; done < 3; done++) {
            host.finishTask(await(Wait.TASK));
            signal(Wait.WAKE_UP);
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
            signal(Wait.WAKE_UP);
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
        signal(Wait.ALL_TASKS);
    }

    private void unreference(int task) {
        if (host.dropReference(task) && host.consume(task)) {
            host.eraseEntries(task);
        }
    }

    private int await(Wait wait) throws InterruptedException {
        int answer;
        if (!LincheckRun.MONITORS) {
            do {
                answer = host.poll(wait);
            } while (answer == NONE);
            return answer;
        }
        synchronized (wait) {
            for (answer = host.poll(wait); answer == NONE; answer = host.poll(wait)) {
                wait.wait();
            }
            return answer;
        }
    }

    private static void signal(Wait wait) {
        if (LincheckRun.MONITORS) {
            synchronized (wait) {
                wait.notifyAll();
            }
        }
    }
}
