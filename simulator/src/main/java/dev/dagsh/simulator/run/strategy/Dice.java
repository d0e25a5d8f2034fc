package dev.dagsh.simulator.run.strategy;

/** A SplitMix64 generator. It is ours, so that no change of JDK changes what a seed does. */
public final class Dice {
    private long state;

    /** Seeds that are next to each other give streams that have nothing in common. */
    public void reseed(long seed) {
        state = seed;
        state = nextLong();
    }

    public long nextLong() {
        state += 0x9E3779B97F4A7C15L;
        long mixed = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    /** From 0 to {@code bound - 1}. */
    public int below(int bound) {
        return (int) (((nextLong() >>> 32) * bound) >>> 32);
    }

    /** From 0 to {@code bound - 1}. */
    long below(long bound) {
        return (nextLong() >>> 1) % bound;
    }
}
