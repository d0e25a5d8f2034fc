package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import java.util.List;
import java.util.function.IntPredicate;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** For each task, the earlier tasks that it has a hazard with. Immutable. */
public final class HazardPairs {
    private final List<Task> tasks;
    private final RaceScan scan;
    private final RoaringBitmap[] earlierLabels;

    /** Refuses a capture that does not record its views. */
    public HazardPairs(Plan plan) {
        tasks = plan.graph().tasks();
        scan = new RaceScan(plan);
        RoaringBitmap[] rivals = new RoaringBitmap[tasks.size()];
        scan.run(finding -> {
            if (finding.hazard()) {
                RoaringBitmap known = rivals[finding.later()];
                rivals[finding.later()] =
                        known == null ? finding.earlier() : RoaringBitmap.or(known, finding.earlier());
            }
        });
        earlierLabels = rivals;
    }

    /** One of a task's earlier rivals that passes the test, or -1. */
    public int findRival(int task, IntPredicate test) {
        if (earlierLabels[task] != null) {
            for (IntIterator labels = earlierLabels[task].getIntIterator(); labels.hasNext(); ) {
                int rival = scan.task(labels.next());
                if (test.test(rival)) {
                    return rival;
                }
            }
        }
        return -1;
    }

    /** The accesses by which a task and an earlier rival race. */
    public Race race(int rival, int task) {
        return Race.between(tasks.get(rival), tasks.get(task), scan::isTrusted);
    }
}
