package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How far a search may go, and what it lets pass.
 *
 * @param maxBytes for the search's own tables, by its own count, so that it stops at the same state on any machine
 * @param allowed a schedule that ends in one of these counts as one that ends well
 * @param jobs how many threads may search; a scene that is not parallel stays on the caller's
 * @param preemptions if not null, only the schedules with at most so many are tried
 */
public record Limits(
        long maxStates,
        long maxBytes,
        Set<FaultKind> allowed,
        int jobs,
        @Nullable Integer preemptions) {
    public static final Limits DEFAULT = new Limits(Long.MAX_VALUE, 1L << 30, Set.of());

    public Limits {
        allowed = Set.copyOf(allowed);
    }

    /** For every schedule, on all cores. */
    public Limits(long maxStates, long maxBytes, Set<FaultKind> allowed) {
        this(maxStates, maxBytes, allowed, Runtime.getRuntime().availableProcessors(), null);
    }

    public Limits withJobs(int threads) {
        return new Limits(maxStates, maxBytes, allowed, threads, preemptions);
    }

    public Limits withPreemptions(@Nullable Integer most) {
        return new Limits(maxStates, maxBytes, allowed, jobs, most);
    }
}
