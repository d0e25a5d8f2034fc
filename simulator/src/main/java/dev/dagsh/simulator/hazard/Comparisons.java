package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.View;

/** Counts the comparisons of views in one search for races, and refuses a graph that would take quadratic time. */
final class Comparisons {
    private static final long AT_FIRST = 5_000_000;
    private static final long AN_ACCESS = 1_000;
    // Setting up an equation takes as long as several plain comparisons, and one of those as long as several steps.
    private static final long AN_EQUATION = 6;
    private static final long STEPS = 8;

    private final ExactOverlap overlap = new ExactOverlap();
    private long left = AT_FIRST;

    void allowForAccess() {
        left += AN_ACCESS;
    }

    ExactOverlap.Answer between(View a, View b) {
        long before = overlap.steps();
        ExactOverlap.Answer answer = overlap.between(a, b);
        long steps = overlap.steps() - before;
        spend(steps == 0 ? 0 : AN_EQUATION + steps / STEPS, a);
        return answer;
    }

    void spend(long comparisons, View on) {
        left -= comparisons;
        if (left < 0) {
            throw new BadInputException("the search for races is past its limit of 5,000,000 comparisons and 1,000 an"
                    + " argument, at " + on + ": too many tasks use overlapping views of " + on.tensor()
                    + " in no order; check fewer of them at a time");
        }
    }
}
