package dev.dagsh.simulator.search.explore;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shares out a level's parcels, a long stretch to each thread. States that stand near each other in a level have
 * successors in common, and these are then looked up in the cache of the core that added them.
 */
final class Stretches<T> {
    private final List<T> parcels;
    private final int[] next;
    private final int[] end;

    Stretches(List<T> parcels, int members) {
        this.parcels = parcels;
        next = new int[members];
        end = new int[members];
        for (int member = 0; member < members; member++) {
            next[member] = member == 0 ? 0 : end[member - 1];
            end[member] = (int) ((member + 1L) * parcels.size() / members);
        }
    }

    /** The member's next parcel, or null if all are taken. At the end of its stretch it gets half of the longest. */
    synchronized @Nullable T take(int member) {
        if (left(member) == 0) {
            int richest = member;
            for (int other = 0; other < next.length; other++) {
                richest = left(other) > left(richest) ? other : richest;
            }
            int middle = next[richest] + left(richest) / 2;
            end[member] = end[richest];
            end[richest] = middle;
            next[member] = middle;
        }
        return left(member) == 0 ? null : parcels.get(next[member]++);
    }

    private int left(int member) {
        return end[member] - next[member];
    }
}
