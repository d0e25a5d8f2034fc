package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One outcome of one step of one actor, as it goes for one set of values read. Any cell that is not a local counts as
 * shared here, the checkers' too.
 */
final class Move {
    final Position from;
    final Position to;
    final int alternative;
    /** Every shared cell that it read or wrote, in the order of first use. */
    final int[] reads;
    /** Those among them that it only added to, without learning the sum. */
    final IntSet tallies;

    final Changes changes;
    /** Whether the actor would go to sleep after it, if nothing had changed during its pass. */
    final boolean sleeps;

    final @Nullable FaultKind fault;

    Move(
            Position from,
            Position to,
            int alternative,
            Uses uses,
            Changes changes,
            boolean sleeps,
            @Nullable FaultKind fault) {
        this.from = from;
        this.to = to;
        this.alternative = alternative;
        reads = uses.addresses();
        tallies = uses.tallies();
        this.changes = changes;
        this.sleeps = sleeps;
        this.fault = fault;
    }

    int choice() {
        return Choice.of(from.actor, alternative);
    }

    /** Whether nobody else could tell that it was taken. */
    boolean isQuiet() {
        return changes.isEmpty() && fault == null && !to.hasLeft;
    }

    /** Whether the two differ only in who takes them. */
    boolean hasSameEffect(Move other) {
        return Arrays.equals(reads, other.reads)
                && tallies.equals(other.tallies)
                && changes.sameAs(other.changes)
                && sleeps == other.sleeps
                && to.hasLeft == other.to.hasLeft
                && fault == other.fault;
    }
}
