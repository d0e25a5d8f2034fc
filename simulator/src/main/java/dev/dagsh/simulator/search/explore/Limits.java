package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.Set;

/**
 * How far a search may go, and what it lets pass.
 *
 * @param maxBytes for the search's own tables, by its own count, so that it stops at the same state on any machine
 * @param allowed a schedule that ends in one of these counts as one that ends well
 */
public record Limits(long maxStates, long maxBytes, Set<FaultKind> allowed) {
    public static final Limits DEFAULT = new Limits(Long.MAX_VALUE, 1L << 30, Set.of());

    public Limits {
        allowed = Set.copyOf(allowed);
    }
}
