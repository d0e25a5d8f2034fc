package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Alternatives;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import org.jspecify.annotations.Nullable;

/**
 * One step of one actor, as it goes for one set of values read. Any cell that is not a local counts as shared here,
 * the checkers' too.
 */
final class Move {
    final Position from;
    final Position to;
    final int alternative;
    /** How many outcomes the step has here. */
    final int alternatives;
    /** Every shared cell that it read or wrote, in the order of first use. */
    final int[] reads;

    final Changes changes;
    /** Whether the actor would go to sleep after it, if nothing had changed during its pass. */
    final boolean sleeps;

    final @Nullable FaultKind fault;

    Move(
            Position from,
            Position to,
            Alternatives outcomes,
            int[] reads,
            Changes changes,
            boolean sleeps,
            @Nullable FaultKind fault) {
        this.from = from;
        this.to = to;
        alternative = outcomes.taken();
        alternatives = outcomes.count();
        this.reads = reads;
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
}
