package dev.dagsh.simulator.diagnose.hunt;

import dev.dagsh.runtime.machine.FaultKind;

/** A fault as it looks from outside the runtime. */
public enum Symptom {
    CRASH,
    HANG,
    WRONG_VALUE;

    public static Symptom of(FaultKind kind) {
        return switch (kind) {
            case OUT_OF_BOUNDS, UNINITIALIZED_READ, USE_AFTER_FREE, HEAP_OVERLAP, STALE_SLOT -> CRASH;
            case DEADLOCK, LIVELOCK -> HANG;
            default -> WRONG_VALUE;
        };
    }
}
