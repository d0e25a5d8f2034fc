package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search came to. With neither a fault nor a cut, it is a proof.
 *
 * @param starts how many starting states the model has
 * @param allowedFaults the allowed kinds that some schedule ends in
 * @param preemptions for a search that was cut: it tried every schedule with at most so many; null if not even none
 */
public record Exploration(
        long states,
        int starts,
        @Nullable Counterexample fault,
        @Nullable Cut cut,
        List<FaultKind> allowedFaults,
        @Nullable Integer preemptions) {
    public boolean isProof() {
        return fault == null && cut == null;
    }
}
