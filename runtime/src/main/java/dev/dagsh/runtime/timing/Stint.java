package dev.dagsh.runtime.timing;

import dev.dagsh.runtime.input.BadInputException;

/**
 * One core's share of one block, in a run that was measured or predicted. Times are nanoseconds from the run's
 * beginning.
 *
 * @param core on a chip, {@code 3c} is the AIC of cluster {@code c}, and its two AIVs follow; on the host, a worker
 * @param placed when its token was written, or {@link Timing#UNKNOWN}
 * @param collected when a scheduler noticed its end, or {@link Timing#UNKNOWN}
 */
public record Stint(int core, int block, long placed, long start, long end, long collected) {
    public Stint {
        if (core < 0 || block < 0 || start < 0 || end < start) {
            throw new BadInputException(
                    "block " + block + " cannot run on core " + core + " from " + start + " to " + end + " ns");
        }
    }

    public long nanos() {
        return end - start;
    }
}
