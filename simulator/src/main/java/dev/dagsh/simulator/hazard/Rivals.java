package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.View;
import org.roaringbitmap.RoaringBitmap;

/** Gathers the earlier users of the elements of one view. Some ancestors may be among them. */
final class Rivals {
    final View view;
    final RoaringBitmap ancestors;
    final Users certain = new Users();
    /** Those whose overlap with the view could not be decided. */
    final Users undecided = new Users();

    private final Comparisons comparisons;

    Rivals(View view, RoaringBitmap ancestors, Comparisons comparisons) {
        this.view = view;
        this.ancestors = ancestors;
        this.comparisons = comparisons;
        comparisons.allowForAccess();
    }

    /** Adds users whose views are known to overlap. */
    void add(Users users) {
        comparisons.spend(users.weight(), view);
        certain.addAll(users);
    }

    /** Adds the users of another view, if that overlaps. */
    void consider(View other, Users users) {
        comparisons.spend(users.weight(), view);
        if (!users.areAllIn(ancestors)) {
            ExactOverlap.Answer answer = comparisons.between(view, other);
            if (answer != ExactOverlap.Answer.APART) {
                (answer == ExactOverlap.Answer.SHARED ? certain : undecided).addAll(users);
            }
        }
    }
}
