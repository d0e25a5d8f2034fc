package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** For each task, the earlier tasks that it has a hazard with. Immutable. */
public final class HazardPairs {
    private static final RoaringBitmap NONE = new RoaringBitmap();

    /** Some pairs: how many, and the first few. */
    public record Surplus(long pairs, List<Race> examples) {}

    private final Concern least;
    private final Ancestry ancestry;
    private final RaceScan scan;
    private final RoaringBitmap[] earlierLabels;

    /** Refuses a capture that does not record its views. */
    public HazardPairs(Plan plan) {
        this(plan, Concern.HAZARD);
    }

    /** Takes in the milder races too, down to {@code least}. */
    public HazardPairs(Plan plan, Concern least) {
        this(plan, least, new Ancestry(plan));
    }

    /** Those that remain if every promise is kept. A pair that a defect or a map edit has unordered is not among them. */
    public static HazardPairs byPromisedEdges(Plan plan) {
        return new HazardPairs(plan, Concern.HAZARD, new Ancestry(plan, 0, Integer.MAX_VALUE));
    }

    private HazardPairs(Plan plan, Concern least, Ancestry ancestry) {
        RoaringBitmap[] rivals = new RoaringBitmap[plan.graph().tasks().size()];
        Arrays.fill(rivals, NONE);
        this.least = least;
        earlierLabels = rivals;
        this.ancestry = ancestry;
        scan = new RaceScan(plan, ancestry, finding -> {
            if (finding.certain() && finding.concern().isAtLeast(least)) {
                rivals[finding.later()] = RoaringBitmap.or(rivals[finding.later()], finding.earlier());
            }
        });
        ancestry.walk(scan);
    }

    /** One of a task's earlier rivals that passes the test, or -1. */
    public int findRival(int task, IntPredicate test) {
        if (!earlierLabels[task].isEmpty()) {
            for (IntIterator labels = earlierLabels[task].getIntIterator(); labels.hasNext(); ) {
                int rival = ancestry.task(labels.next());
                if (test.test(rival)) {
                    return rival;
                }
            }
        }
        return -1;
    }

    /** The accesses by which a task and an earlier rival race. */
    public Race race(int rival, int task) {
        return scan.race(rival, task, least).orElseThrow();
    }

    /**
     * The pairs that another graph does not have: those that an edit made, if this graph is the edited one.
     *
     * @param counterpart gives a task's number in the other graph, or -1
     */
    public Surplus notIn(HazardPairs other, IntUnaryOperator counterpart, int mostExamples) {
        int[] there = IntStream.range(0, earlierLabels.length).map(counterpart).toArray();
        List<Race> examples = new ArrayList<>();
        long pairs = 0;
        for (int task = 0; task < there.length; task++) {
            for (IntIterator labels = earlierLabels[task].getIntIterator(); labels.hasNext(); ) {
                int rival = ancestry.task(labels.next());
                if (!other.has(there[rival], there[task]) && pairs++ < mostExamples) {
                    examples.add(race(rival, task));
                }
            }
        }
        return new Surplus(pairs, examples);
    }

    private boolean has(int one, int another) {
        int earlier = Math.min(one, another);
        return earlier >= 0 && earlierLabels[Math.max(one, another)].contains(ancestry.label(earlier));
    }
}
