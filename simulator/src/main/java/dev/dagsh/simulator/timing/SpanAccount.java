package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.timing.Stint;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a span goes. It comes of a walk back from the last block through what really held each start, so that each
 * nanosecond is counted once, and the parts add up to the span.
 *
 * @param kernels what the walk met of each, the one with the most time first
 */
public record SpanAccount(
        long runningNanos, long coreWaitNanos, long runtimeNanos, long submitNanos, List<Share> kernels) {
    /**
     * The part of the account that the tasks of one kernel have.
     *
     * @param behind the kernel that had the cores for most of the time in which they were ready without one
     */
    public record Share(
            String kernel,
            int tasks,
            long runningNanos,
            long coreWaitNanos,
            long runtimeNanos,
            @Nullable String behind) {
        public long nanos() {
            return runningNanos + coreWaitNanos + runtimeNanos;
        }
    }

    public static SpanAccount of(RunTimes run) {
        return new Walk(run).toTheStart();
    }

    /** Null without a timing file that has the schedulers' times. */
    public static @Nullable SpanAccount measured(GraphScene scene) {
        RunTimes run = RunTimes.measured(scene);
        return run == null || !run.hasPlacements() ? null : of(run);
    }

    public long spanNanos() {
        return runningNanos + coreWaitNanos + runtimeNanos + submitNanos;
    }

    private static final class Sums {
        final Map<String, Long> behind = new TreeMap<>();
        int tasks;
        long running;
        long runtime;

        Share of(String kernel) {
            long coreWait = behind.values().stream().mapToLong(Long::longValue).sum();
            String most = behind.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .orElse(null);
            return new Share(kernel, tasks, running, coreWait, runtime, most);
        }
    }

    private static final class Walk {
        private final RunTimes run;
        private final List<Task> tasks;
        private final Map<String, Sums> byKernel = new TreeMap<>();
        private long at;
        private long submit;

        Walk(RunTimes run) {
            this.run = run;
            tasks = run.plan().graph().tasks();
            at = run.start() + run.spanNanos();
        }

        SpanAccount toTheStart() {
            for (int task = last(); at > run.start(); task = run.lastProducer(task)) {
                Sums sums = byKernel.computeIfAbsent(tasks.get(task).family(), unseen -> new Sums());
                passThrough(task, sums);
                if (run.waitedForSubmit(task)) {
                    submit = backTo(run.start());
                } else if (run.lastProducer(task) == RunTimes.NONE) {
                    sums.runtime += backTo(run.start());
                }
            }
            List<Share> shares = byKernel.entrySet().stream()
                    .map(entry -> entry.getValue().of(entry.getKey()))
                    .sorted(Comparator.comparingLong(Share::nanos).reversed())
                    .toList();
            return new SpanAccount(
                    shares.stream().mapToLong(Share::runningNanos).sum(),
                    shares.stream().mapToLong(Share::coreWaitNanos).sum(),
                    shares.stream().mapToLong(Share::runtimeNanos).sum(),
                    submit,
                    shares);
        }

        /** The task whose block ended last. If an outside event ended the span, the one that completed last. */
        private int last() {
            return IntStream.range(0, tasks.size())
                    .boxed()
                    .max(Comparator.comparingLong(task -> {
                        Stint last = run.lastStint(task);
                        return tasks.get(task).deferred() ? run.completed(task) : last == null ? -1 : last.end();
                    }))
                    .orElse(RunTimes.NONE);
        }

        /** From the task's completion back to when it was ready. */
        private void passThrough(int task, Sums sums) {
            sums.tasks++;
            Stint stint = run.lastStint(task);
            if (stint != null) {
                sums.runtime += backTo(stint.end());
                stint = isRecordedGraph(task) ? run.of(task).stints().get(0) : stint;
                sums.running += backTo(stint.start());
                for (RunTimes.Tenure other : run.inTheWay(task, stint, Math.max(run.start(), run.ready(task)), at)) {
                    sums.behind.merge(tasks.get(other.task()).family(), other.to() - other.from(), Long::sum);
                    sums.runtime -= other.to() - other.from();
                }
            }
            sums.runtime += backTo(run.ready(task));
        }

        /** Its one block stands for all of its nodes. */
        private boolean isRecordedGraph(int number) {
            Task task = tasks.get(number);
            return task.workers().isEmpty()
                    && run.of(number).stints().size() > task.blocks() * Math.max(1, Integer.bitCount(task.lanes()));
        }

        /** Returns how far that was. Times that contradict each other never turn the walk forward. */
        private long backTo(long time) {
            long from = at;
            at = Math.max(run.start(), Math.min(at, time));
            return from - at;
        }
    }
}
