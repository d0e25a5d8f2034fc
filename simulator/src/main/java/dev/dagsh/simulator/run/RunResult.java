package dev.dagsh.simulator.run;

import org.jspecify.annotations.Nullable;

/**
 * What one run came to.
 *
 * @param seed null unless a strategy ordered the steps
 * @param makespanUs from the first block's start to the last one's end; null unless the run was timed
 * @param earlyDispatched tasks with a block staged before their release
 */
public record RunResult(
        Status status,
        @Nullable Long seed,
        long steps,
        @Nullable Double makespanUs,
        int tasksTotal,
        int tasksCompleted,
        int earlyDispatched,
        @Nullable FaultReport fault) {}
