package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds edges that order a graph's races, none of which the others imply. It goes through the tasks in order, with the
 * edges so far in place, and makes each wait for its newest unordered rival until it has none.
 */
public final class Fixes {
    /** An edge to add. */
    public record Fix(Task producer, Task consumer) {}

    private final Plan plan;
    private final Ancestry ancestry;
    private final List<Fix> fixes = new ArrayList<>();
    /** The labels of the tasks that the current one has still to be ordered after. */
    private final RoaringBitmap rivals = new RoaringBitmap();

    private Fixes(Plan plan) {
        this.plan = plan;
        this.ancestry = new Ancestry(plan).keepingAll();
    }

    /** Orders the races down to {@code least}, and the pairs of lost edges and of undecided overlaps. */
    public static List<Fix> of(Plan plan, Concern least) {
        Fixes fixes = new Fixes(plan);
        RaceScan scan = new RaceScan(plan, fixes.ancestry, finding -> {
            if (!finding.certain() || finding.concern().isAtLeast(least)) {
                fixes.rivals.or(finding.earlier());
            }
        });
        fixes.ancestry.walk(scan, fixes::order);
        return fixes.fixes;
    }

    private void order(int task, RoaringBitmap ancestors) {
        for (int producer : plan.promised(task)) {
            if (!ancestors.contains(ancestry.label(producer))) {
                rivals.add(ancestry.label(producer));
            }
        }
        // Of many rivals a recent one often follows all the others, so look among the latest tasks before listing them.
        int oldestNearby = task - rivals.getCardinality();
        for (int earlier = task - 1; earlier >= oldestNearby && !rivals.isEmpty(); earlier--) {
            orderIfRival(earlier, task);
        }
        int[] rest = rivals.stream().map(ancestry::task).sorted().toArray();
        for (int i = rest.length - 1; i >= 0; i--) {
            orderIfRival(rest[i], task);
        }
    }

    private void orderIfRival(int earlier, int task) {
        if (rivals.contains(ancestry.label(earlier))) {
            List<Task> tasks = plan.graph().tasks();
            fixes.add(new Fix(tasks.get(earlier), tasks.get(task)));
            rivals.andNot(ancestry.addEdge(earlier, task));
        }
    }
}
