package dev.dagsh.runtime.timing;

import dev.dagsh.runtime.input.BadInputException;
import java.util.List;

/**
 * What one real run of a captured graph measured.
 *
 * @param spanNanos from the first block's start to the last one's end. It is for display: no cost depends on it
 * @param tasks by task number
 * @param recorded by task number; empty if only the blocks' lengths were kept, as in an older dump. Of these times a
 *     prediction uses the submits alone
 * @param schedulersStart when the first scheduler began to work, on the clock of {@code recorded}; zero if unknown
 */
public record Timing(
        CostTable costs, long spanNanos, List<BlockTimes> tasks, List<TaskTimes> recorded, long schedulersStart) {
    /** A day. Anything longer is a damaged record, and sums of times this short do not overflow. */
    public static final long LONGEST_NANOS = 86_400_000_000_000L;

    /** A time that was not recorded. It lies before all others. */
    public static final long UNKNOWN = -1;

    public Timing {
        requireDuration(spanNanos);
        requireDuration(schedulersStart);
        if (!recorded.isEmpty() && recorded.size() != tasks.size()) {
            throw new BadInputException(
                    "the timing has rows of " + recorded.size() + " tasks, and times of " + tasks.size());
        }
        tasks = List.copyOf(tasks);
        recorded = List.copyOf(recorded);
    }

    /** The same with other lengths of blocks. */
    public Timing with(List<BlockTimes> changed) {
        return new Timing(costs, spanNanos, changed, recorded, schedulersStart);
    }

    /** For a graph that has only the tasks with these numbers. */
    public Timing keeping(List<Integer> kept) {
        return new Timing(
                costs,
                spanNanos,
                kept.stream().map(tasks::get).toList(),
                recorded.isEmpty() ? recorded : kept.stream().map(recorded::get).toList(),
                schedulersStart);
    }

    static void requireDuration(long nanos) {
        if (nanos < 0 || nanos > LONGEST_NANOS) {
            throw new BadInputException("a measured time must be from 0 to a day, not " + nanos + " ns");
        }
    }
}
