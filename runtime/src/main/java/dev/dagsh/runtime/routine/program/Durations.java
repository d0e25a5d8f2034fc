package dev.dagsh.runtime.routine.program;

import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.timing.BlockTimes;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.runtime.timing.Timing;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How long each block runs in a timed run.
 */
public final class Durations {
    private final RunContext run;
    private final @Nullable Timing timing;

    public Durations(RunContext run) {
        this.run = run;
        timing = run.plan().graph().timing();
    }

    /** What the runtime's own work takes. */
    public CostTable costs() {
        return (timing == null ? CostTable.DEFAULT : timing.costs())
                .choosing(run.settings().costs());
    }

    /** One core's share of a block. The lane, 0 for the AIC, matters only in a mix block. */
    public long nanos(int task, int block, int lane) {
        Task of = run.task(task);
        if (!run.onChip() || of.on() != Shape.MIX) {
            return partNanos(task, block);
        }
        int lanesBefore = Integer.bitCount(of.lanes() & ((1 << lane) - 1));
        return partNanos(task, block * Integer.bitCount(of.lanes()) + lanesBefore);
    }

    /** The least that the task can take, however many cores there are. */
    public long longestNanos(int task) {
        if (run.onChip() && run.task(task).on() == Shape.DUMMY) {
            return 0;
        }
        return measured(task).isEmpty()
                ? run.task(task).durationNanos()
                : IntStream.range(0, run.parts(task))
                        .mapToLong(part -> partNanos(task, part))
                        .max()
                        .orElse(0);
    }

    /** The sum over each core of each block. */
    public double busyNanos(int task) {
        return run.onChip() && run.task(task).on() == Shape.DUMMY
                ? 0
                : IntStream.range(0, run.parts(task))
                        .mapToDouble(part -> (double) partNanos(task, part))
                        .sum();
    }

    private long partNanos(int task, int part) {
        BlockTimes times = measured(task);
        return times.isEmpty() ? run.task(task).durationNanos() : times.nanos(part);
    }

    private BlockTimes measured(int task) {
        return run.plan().graph().blockTimes(task);
    }
}
