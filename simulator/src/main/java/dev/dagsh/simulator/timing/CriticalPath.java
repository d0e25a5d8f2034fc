package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.routine.program.Durations;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The chain of tasks that takes longest, each counting as its longest block. No number of cores and no scheduler can
 * run the graph in less.
 *
 * @param kernels the one with the most time on the path first
 */
public record CriticalPath(List<Share> kernels) {
    private static final int NONE = -1;

    /** What the tasks of one kernel add to the path. */
    public record Share(String kernel, int tasks, double nanos) {
        private Share plus(Share other) {
            return new Share(kernel, tasks + other.tasks, nanos + other.nanos);
        }
    }

    public static CriticalPath of(RunContext run) {
        Durations durations = new Durations(run);
        double[] endsAt = new double[run.tasks()];
        int[] lastProducer = new int[run.tasks()];
        int last = NONE;
        for (int task = 0; task < run.tasks(); task++) {
            int latest = NONE;
            for (int producer : run.plan().promised(task)) {
                latest = later(latest, producer, endsAt);
            }
            lastProducer[task] = latest;
            endsAt[task] = (latest == NONE ? 0 : endsAt[latest]) + durations.longestNanos(task);
            last = later(last, task, endsAt);
        }
        Map<String, Share> shares = new LinkedHashMap<>();
        for (int task = last; task != NONE; task = lastProducer[task]) {
            String kernel = run.task(task).family();
            shares.merge(kernel, new Share(kernel, 1, (double) durations.longestNanos(task)), Share::plus);
        }
        return new CriticalPath(shares.values().stream()
                .sorted(Comparator.comparingDouble(Share::nanos).reversed().thenComparing(Share::kernel))
                .toList());
    }

    private static int later(int best, int task, double[] endsAt) {
        return best == NONE || endsAt[task] >= endsAt[best] ? task : best;
    }

    public double nanos() {
        return kernels.stream().mapToDouble(Share::nanos).sum();
    }
}
