package dev.dagsh.runtime.machine;

/** The promises that a run can break. */
public enum FaultKind {
    LOST_DEPENDENCY,
    PREMATURE_START,
    DOUBLE_DISPATCH,
    DOUBLE_DOORBELL,
    SPLIT_COHORT,
    DEADLOCK,
    LIVELOCK,
    OUT_OF_BOUNDS,
    UNINITIALIZED_READ,
    USE_AFTER_FREE,
    HEAP_OVERLAP,
    STALE_SLOT,
    CAPACITY,
    TASK_FAILED,
    DATA_RACE,
    ASSERTION,
    INVALID_ARGUMENT
}
