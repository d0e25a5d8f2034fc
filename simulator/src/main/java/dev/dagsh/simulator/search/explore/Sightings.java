package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the searches of one model have met so far. */
final class Sightings {
    final Set<FaultKind> allowed;
    private final Set<FaultKind> allowedAndMet = EnumSet.noneOf(FaultKind.class);

    @Nullable
    volatile Counterexample fault;

    @Nullable
    volatile Cut cut;

    Sightings(Set<FaultKind> allowed) {
        this.allowed = allowed;
    }

    synchronized List<FaultKind> allowedAndMet() {
        return List.copyOf(allowedAndMet);
    }

    synchronized boolean hasAllowed(FaultKind kind) {
        return allowedAndMet.contains(kind);
    }

    /** Notes the kind, if it is allowed. */
    synchronized boolean letsPass(FaultKind kind) {
        if (allowed.contains(kind)) {
            allowedAndMet.add(kind);
        }
        return allowed.contains(kind);
    }
}
