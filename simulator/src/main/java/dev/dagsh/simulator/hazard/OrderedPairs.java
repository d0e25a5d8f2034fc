package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Promises;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** Counts the pairs of tasks that a path of edges orders. */
public final class OrderedPairs {
    private OrderedPairs() {}

    /** Those whose earlier task passes one test, and whose later task passes another. */
    public static long count(Promises promises, IntPredicate earlier, IntPredicate later) {
        int tasks = promises.graph().tasks().size();
        Ancestry ancestry = new Ancestry(promises);
        RoaringBitmap wanted = new RoaringBitmap();
        IntStream.range(0, tasks).filter(earlier).forEach(task -> wanted.add(ancestry.label(task)));
        long pairs = 0;
        for (int task = 0; task < tasks && !wanted.isEmpty(); task++) {
            RoaringBitmap ancestors = ancestry.visit(task);
            pairs += later.test(task) ? RoaringBitmap.andCardinality(ancestors, wanted) : 0;
        }
        return pairs;
    }
}
