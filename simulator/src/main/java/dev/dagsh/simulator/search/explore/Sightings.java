package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the searches of one model have met so far. */
final class Sightings {
    final Set<FaultKind> allowed;
    final Set<FaultKind> allowedAndMet = EnumSet.noneOf(FaultKind.class);

    @Nullable
    Counterexample fault;

    @Nullable
    Cut cut;

    Sightings(Set<FaultKind> allowed) {
        this.allowed = allowed;
    }

    /** Notes the kind, if it is allowed. */
    boolean letsPass(FaultKind kind) {
        if (allowed.contains(kind)) {
            allowedAndMet.add(kind);
        }
        return allowed.contains(kind);
    }
}
