package dev.dagsh.simulator.scene.device;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * Small changes to the times of a timed run. Each depends on the seed and on what is timed alone, so two graphs that
 * differ in one place can be run under the same.
 *
 * @param spread the most that a time changes by, as a share of it
 */
public record Noise(long seed, double spread) {
    public static final Noise NONE = new Noise(0, 0);

    /** @param what any number that tells this time from the others */
    long apply(long nanos, long what) {
        if (spread == 0) {
            return nanos;
        }
        double evenly = HashCommon.murmurHash3(HashCommon.murmurHash3(seed + 1) + what) / (double) Long.MAX_VALUE;
        return Math.round(nanos * (1 + spread * evenly));
    }
}
