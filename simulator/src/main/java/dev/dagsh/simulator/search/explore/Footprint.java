package dev.dagsh.simulator.search.explore;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The cells that some steps of one actor use. */
final class Footprint {
    final Move[] steps;
    final boolean mayLeave;
    /** Whether a step ends in a fault, or there are more steps than these. Either may concern anybody. */
    final boolean isOpen;

    /** What {@link Sharing} last made of it. */
    Sharing.@Nullable Conflicts conflicts;

    private final BitSet used = new BitSet();
    private final BitSet changed = new BitSet();
    // The same two, without the tallies.
    private final BitSet seen = new BitSet();
    private final BitSet stored = new BitSet();

    Footprint(Move[] steps, boolean areAll) {
        this.steps = steps;
        boolean leaves = false;
        boolean faults = false;
        for (Move step : steps) {
            leaves |= step.to.hasLeft;
            faults |= step.fault != null;
            mark(step, step.reads, used, seen);
            mark(step, step.changes.addresses, changed, stored);
        }
        mayLeave = leaves;
        isOpen = faults || !areAll;
    }

    /** The most that one takes, in a memory of so many cells. */
    static long bytesFor(int cells) {
        return 300 + 4L * cells / Byte.SIZE;
    }

    private static void mark(Move step, int[] addresses, BitSet all, BitSet untallied) {
        for (int address : addresses) {
            all.set(address);
            if (!step.tallies.contains(address)) {
                untallied.set(address);
            }
        }
    }

    /** Whether its steps and the other's come to the same in any order. */
    boolean commutesWith(Footprint other) {
        return !isOpen && !other.isOpen && !disturbs(other) && !other.disturbs(this);
    }

    private boolean disturbs(Footprint other) {
        return changed.intersects(other.seen) || stored.intersects(other.used);
    }
}
