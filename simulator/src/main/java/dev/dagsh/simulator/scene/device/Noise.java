package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.timing.Cost;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * Changes of up to 2% to the times of a timed run. Each depends on the seed and on what is timed alone, so two graphs
 * that differ in one place can be run under the same.
 */
public record Noise(long seed, boolean inCosts, boolean inBlocks) {
    public static final Noise NONE = new Noise(0, false, false);

    /** Enough to shake up the placement. Five times as much would bias the span. */
    private static final double SPREAD = 0.02;

    long cost(long nanos, Cost cost) {
        return inCosts ? vary(nanos, ~cost.ordinal()) : nanos;
    }

    /** {@code which} is any number from zero that tells this block from the others. */
    long block(long nanos, long which) {
        return inBlocks ? vary(nanos, which) : nanos;
    }

    private long vary(long nanos, long what) {
        double evenly = HashCommon.murmurHash3(HashCommon.murmurHash3(seed + 1) + what) / (double) Long.MAX_VALUE;
        return Math.round(nanos * (1 + SPREAD * evenly));
    }
}
