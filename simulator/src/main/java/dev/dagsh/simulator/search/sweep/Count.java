package dev.dagsh.simulator.search.sweep;

/** How many runs ended in one way, and the lowest seed among them. */
public record Count(long runs, long firstSeed) {
    static final Count NONE = new Count(0, Long.MAX_VALUE);

    Count plus(Count other) {
        return new Count(runs + other.runs, Math.min(firstSeed, other.firstSeed));
    }
}
