package dev.dagsh.kernel.decide;

import java.util.List;

/** A top-level container, or a run of simple top-level statements that writes. */
record Construct(List<Step> steps) {
    Step first() {
        return steps.get(0);
    }

    Objection.Mark asCopier() {
        return new Objection.Mark(first().span(), "this construct would recompute it");
    }

    /**
     * Where the steps end that can run between {@code copied} and this. A region around this but not around {@code
     * copied} counts to its end, since the next round follows.
     */
    int endOfStepsSince(Step copied) {
        int end = first().position();
        for (Step.Region region = first().region();
                region != null && region.start() > copied.position();
                region = region.outer()) {
            end = region.end();
        }
        return end;
    }
}
