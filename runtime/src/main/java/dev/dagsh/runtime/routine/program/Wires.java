package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Region;

/**
 * What a run has made of each of its {@link Links}, on a runtime that wires edges while tasks run.
 *
 * <p>The marks stand for a task's lists of producers and consumers. They are set under the producer's lock, and read
 * only once no more can be set, so reading them stands for walking a copy of the list, and is no step.
 */
public final class Wires {
    /** Inference named this producer. */
    public static final int FOUND = 1;
    /** The consumer holds a reference to the producer. */
    public static final int HELD = 2;
    /** The producer will release the consumer. */
    public static final int JOINED = 4;
    /** The producer will tell the consumer when it has published. */
    public static final int AWAITS_PUBLISH = 8;

    public static final int NONE = -1;

    private final Links links;
    private final Cells marks;
    private final int[][] fixed;
    private boolean newestFirst;

    public Wires(RunContext run, Links links) {
        this.links = links;
        marks = run.layout().cells("edge", Region.Kind.PRIVATE, links.size(), links.name(), Format.BITS);
        fixed = new int[run.tasks()][];
        for (int task = 0; task < fixed.length; task++) {
            fixed[task] = run.plan().fixed(task);
        }
    }

    public Links links() {
        return links;
    }

    /** Notes the producers that need no lookup. */
    public void findFixed(int task) {
        for (int producer : fixed[task]) {
            find(producer, task);
        }
    }

    /** Notes a producer. A task itself, and an owner that is no task, make no edge. */
    void find(int producer, int consumer) {
        int link = links.between(producer, consumer);
        if (link >= 0) {
            set(link, FOUND);
        }
    }

    public void set(int link, int newMarks) {
        marks.poke(link, newMarks);
    }

    /** The first of the task's producers, from the {@code from}th on, with that mark; or {@link #NONE}. */
    public int nextIn(int task, int from, int mark) {
        for (int nth = from; nth < links.producerCount(task); nth++) {
            if ((marks.peek(links.in(task, nth)) & mark) != 0) {
                return nth;
            }
        }
        return NONE;
    }

    /** The same for its consumers. */
    public int nextOut(int task, int from, int mark) {
        for (int nth = from; nth < links.consumerCount(task); nth++) {
            if ((marks.peek(out(task, nth)) & mark) != 0) {
                return nth;
            }
        }
        return NONE;
    }

    public int producer(int task, int nth) {
        return links.producer(links.in(task, nth));
    }

    public int consumer(int task, int nth) {
        return links.consumer(out(task, nth));
    }

    /** Holds for a whole run. Otherwise the oldest consumer comes first. */
    public void walkConsumersNewestFirst(boolean newest) {
        newestFirst = newest;
    }

    private int out(int task, int nth) {
        return links.out(task, newestFirst ? links.consumerCount(task) - 1 - nth : nth);
    }
}
