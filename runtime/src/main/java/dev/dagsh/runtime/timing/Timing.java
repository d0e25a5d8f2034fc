package dev.dagsh.runtime.timing;

import dev.dagsh.runtime.input.BadInputException;
import java.util.List;

/**
 * What one real run of a captured graph measured.
 *
 * @param spanNanos from the first block's start to the last one's end. It is for display: no cost depends on it
 * @param tasks by task number
 */
public record Timing(CostTable costs, long spanNanos, List<BlockTimes> tasks) {
    /** A day. Anything longer is a damaged record, and sums of times this short do not overflow. */
    public static final long LONGEST_NANOS = 86_400_000_000_000L;

    public Timing {
        requireDuration(spanNanos);
        tasks = List.copyOf(tasks);
    }

    static void requireDuration(long nanos) {
        if (nanos < 0 || nanos > LONGEST_NANOS) {
            throw new BadInputException("a measured time must be from 0 to a day, not " + nanos + " ns");
        }
    }
}
