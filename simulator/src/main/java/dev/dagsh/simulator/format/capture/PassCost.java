package dev.dagsh.simulator.format.capture;

import java.util.List;
import java.util.Optional;

/**
 * What a scheduler's pass takes: more for its first core than for each further one, because the pass has work of its
 * own, such as looking at the queues or polling the other cores.
 */
record PassCost(long firstNanos, long furtherNanos) {
    /** With fewer small passes, or fewer larger ones, one slow pass could be the median. */
    private static final int FEWEST_PASSES = 3;

    /**
     * The median of the smallest passes, and the median of what each core beyond those added in the others. Empty if
     * there are too few passes, or they do not show it.
     */
    static Optional<PassCost> of(List<Swimlane.Phase> passes) {
        int fewest = passes.stream().mapToInt(Swimlane.Phase::items).min().orElse(0);
        Samples smallest = new Samples();
        Samples further = new Samples();
        passes.stream().filter(pass -> pass.items() == fewest).forEach(pass -> smallest.add(pass.nanos(), 1));
        long small = passes.stream().filter(pass -> pass.items() == fewest).count();
        if (Math.min(small, passes.size() - small) < FEWEST_PASSES) {
            return Optional.empty();
        }
        long least = smallest.median();
        for (Swimlane.Phase pass : passes) {
            int more = pass.items() - fewest;
            if (more > 0) {
                further.add(Math.max(0, pass.nanos() - least) / more, more);
            }
        }
        return Optional.of(further.median())
                .map(each -> new PassCost(least - (fewest - 1) * each, each))
                .filter(cost -> cost.firstNanos >= cost.furtherNanos);
    }

    long nanos(int cores) {
        return firstNanos + (cores - 1) * furtherNanos;
    }
}
