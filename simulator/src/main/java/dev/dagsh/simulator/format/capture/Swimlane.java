package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.input.BadInputException;
import java.util.List;

/**
 * What a timing file says, whichever layout it has. Times are nanoseconds from any one moment of the run.
 *
 * @param submitPeriods for each submit on the chip, the time since the one before began
 * @param threadOfCore each core's scheduler; empty if the file does not say
 */
record Swimlane(
        List<Block> blocks, List<Phase> phases, List<Long> submitPeriods, long clusters, List<Integer> threadOfCore) {
    static final long UNKNOWN = Long.MIN_VALUE;

    /**
     * One core's share of one block.
     *
     * @param matrix whether the core is an AIC
     * @param setUp from the core's receiving the token to the start
     */
    record Block(long task, int core, boolean matrix, long start, long end, long setUp, long dispatched, long noticed) {
        Block {
            if (end < start) {
                throw new BadInputException(
                        "a block of " + Origin.nameOf(task) + " on core " + core + " ends before it starts");
            }
        }

        long nanos() {
            return end - start;
        }
    }

    /** A stretch in which a scheduler did one kind of work, for so many cores or consumers. */
    record Phase(String kind, long nanos, int items) {}

    long spanNanos() {
        return blocks.stream().mapToLong(Block::end).max().orElse(0)
                - blocks.stream().mapToLong(Block::start).min().orElse(0);
    }

    /** Zero if the file does not say. */
    long schedulers() {
        return threadOfCore.stream().filter(thread -> thread >= 0).distinct().count();
    }

    int threadOf(Block block) {
        return block.core < threadOfCore.size() ? threadOfCore.get(block.core) : 0;
    }
}
