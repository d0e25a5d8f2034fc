package dev.dagsh.benchmarks.peers;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/**
 * The host runtime's state for scenes/erase-race.dagsh, with a method for each of dagsh's steps. Lincheck is told that
 * each method is atomic, so it switches threads where dagsh does, and does not trace the accesses inside.
 */
final class HostSteps {
    static final int A = 0;
    static final int B = 1;
    static final int C = 2;
    static final int NONE = -1;
    static final int PINNED = 0;
    static final int ANY = 1;
    static final int WORK = 0;
    static final int STOP = 1;

    /** The step at which each thread waits. */
    enum Wait {
        ALL_TASKS,
        WAKE_UP,
        TASK
    }

    private enum State {
        BUILDING,
        PENDING,
        READY,
        RUNNING,
        COMPLETED,
        CONSUMED
    }

    private final boolean checksOwner;
    private final State[] state = new State[3];
    private final int[] references = new int[3];
    private final List<Queue<Integer>> ready = List.of(new ArrayDeque<>(), new ArrayDeque<>());
    /** The TensorMap: who owns the entry for K. */
    private int writer = NONE;
    /** The task that C holds a reference to. */
    private int producer = NONE;

    private boolean awaitsRelease;
    private int mailbox = NONE;
    private int completion = NONE;
    private int wakes;
    private int wakesSeen;
    private int unfinished;
    private boolean stop;

    private boolean bHasFinished;
    private boolean lostDependency;

    HostSteps(boolean checksOwner) {
        this.checksOwner = checksOwner;
    }

    void takeSlot(int task) {
        state[task] = State.BUILDING;
        references[task] = 2;
        unfinished++;
    }

    void removeEntries() {
        writer = NONE;
    }

    void insertEntry(int task) {
        writer = task;
    }

    int lookUp() {
        return writer;
    }

    void joinProducer(int found) {
        if (state[found] != State.CONSUMED) {
            references[found]++;
            producer = found;
            awaitsRelease = state[found] != State.COMPLETED;
        }
    }

    /** Returns whether the task is ready. */
    boolean publishCount(int task) {
        state[task] = awaitsRelease ? State.PENDING : State.READY;
        return !awaitsRelease;
    }

    void pushReady(int task) {
        ready.get(task == B ? ANY : PINNED).add(task);
    }

    void wakeScheduler() {
        wakes++;
    }

    /** Returns whether it was the last. */
    boolean dropReference(int task) {
        return --references[task] == 0;
    }

    /** Returns whether there is an entry to erase. */
    boolean consume(int task) {
        boolean first = state[task] != State.CONSUMED;
        state[task] = State.CONSUMED;
        return first && task != C;
    }

    void eraseEntries(int task) {
        if (writer == task || !checksOwner) {
            writer = NONE;
        }
    }

    /** Returns {@link #NONE} if the thread has to wait on. */
    int poll(Wait wait) {
        return switch (wait) {
            case ALL_TASKS -> unfinished == 0 ? STOP : NONE;
            case WAKE_UP -> checkWakeUp();
            case TASK -> startTask();
        };
    }

    void setStop() {
        stop = true;
    }

    int popCompletion() {
        int task = completion;
        completion = NONE;
        return task;
    }

    /** Returns whether C waits for this task. */
    boolean setFinalState(int task) {
        state[task] = State.COMPLETED;
        return awaitsRelease && producer == task;
    }

    /** Returns whether that made C ready. While it is still BUILDING, that is left to its submit. */
    boolean releaseConsumer() {
        awaitsRelease = false;
        boolean pending = state[C] == State.PENDING;
        state[C] = pending ? State.READY : state[C];
        return pending;
    }

    /** The one step that dagsh does not have: there, a task knows its producers without a shared read. */
    int producerOfC() {
        return producer;
    }

    void countDone() {
        unfinished--;
    }

    /** Returns whether the queue held a task. */
    boolean assignTask(int queue) {
        Integer task = ready.get(queue).poll();
        if (task != null) {
            state[task] = State.RUNNING;
            mailbox = task;
        }
        return task != null;
    }

    private int checkWakeUp() {
        if (wakes == wakesSeen && completion == NONE) {
            return stop ? STOP : NONE;
        }
        wakesSeen = wakes;
        return WORK;
    }

    private int startTask() {
        int task = mailbox;
        mailbox = NONE;
        lostDependency |= task == C && !bHasFinished;
        return task;
    }

    void finishTask(int task) {
        completion = task;
        bHasFinished |= task == B;
    }

    boolean hasLostDependency() {
        return lostDependency;
    }
}
