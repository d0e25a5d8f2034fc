package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Phrase;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Every edge that a run might wire, numbered, so that a run needs one cell for each and no lists. A task's links to
 * its producers have consecutive numbers, oldest producer first.
 */
public final class Links {
    private final RunContext run;
    private final int[] firstIn;
    private final int[] producers;
    private final int[] consumers;
    private final int[] firstOut;
    private final int[] out;

    public Links(RunContext run) {
        this.run = run;
        int tasks = run.tasks();
        firstIn = new int[tasks + 1];
        for (int task = 0; task < tasks; task++) {
            firstIn[task + 1] = Math.addExact(firstIn[task], run.plan().producers(task).length);
        }
        producers = new int[firstIn[tasks]];
        consumers = new int[producers.length];
        firstOut = new int[tasks + 1];
        for (int task = 0; task < tasks; task++) {
            int link = firstIn[task];
            for (int producer : run.plan().producers(task)) {
                producers[link] = producer;
                consumers[link++] = task;
                firstOut[producer + 1]++;
            }
        }
        for (int task = 0; task < tasks; task++) {
            firstOut[task + 1] += firstOut[task];
        }
        out = new int[producers.length];
        int[] next = firstOut.clone();
        for (int link = 0; link < producers.length; link++) {
            out[next[producers[link]]++] = link;
        }
    }

    public int size() {
        return producers.length;
    }

    public int producerCount(int task) {
        return firstIn[task + 1] - firstIn[task];
    }

    /** The link from the task's {@code nth} oldest producer. */
    public int in(int task, int nth) {
        return firstIn[task] + nth;
    }

    public int consumerCount(int task) {
        return firstOut[task + 1] - firstOut[task];
    }

    /** The link to the task's {@code nth} oldest consumer. */
    public int out(int task, int nth) {
        return out[firstOut[task] + nth];
    }

    /** The link between the two; negative if there is none. */
    public int between(int producer, int consumer) {
        return Arrays.binarySearch(producers, firstIn[consumer], firstIn[consumer + 1], producer);
    }

    public int producer(int link) {
        return producers[link];
    }

    public int consumer(int link) {
        return consumers[link];
    }

    /** The newest producer of the task that passes the test, or -1. */
    public int newestProducer(int task, IntPredicate test) {
        for (int link = firstIn[task + 1] - 1; link >= firstIn[task]; link--) {
            if (test.test(producers[link])) {
                return producers[link];
            }
        }
        return -1;
    }

    Format name() {
        return Format.naming(
                link -> Phrase.of(run.mention(producers[(int) link]), "->", run.mention(consumers[(int) link])));
    }
}
