package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import org.jspecify.annotations.Nullable;

/** The bare verdict on a run, which is all that a count needs. */
public record Outcome(Status status, @Nullable Fault fault) {
    static final Outcome OK = new Outcome(Status.OK, null);
    static final Outcome INCONCLUSIVE = new Outcome(Status.INCONCLUSIVE, null);

    static Outcome of(Fault fault) {
        return new Outcome(Status.FAULT, fault);
    }

    public @Nullable FaultKind faultKind() {
        return fault == null ? null : fault.kind();
    }
}
