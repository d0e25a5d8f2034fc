package dev.dagsh.runtime.settings;

import static dev.dagsh.runtime.machine.FaultKind.CAPACITY;
import static dev.dagsh.runtime.machine.FaultKind.DEADLOCK;
import static dev.dagsh.runtime.machine.FaultKind.DOUBLE_DISPATCH;
import static dev.dagsh.runtime.machine.FaultKind.DOUBLE_DOORBELL;
import static dev.dagsh.runtime.machine.FaultKind.HEAP_OVERLAP;
import static dev.dagsh.runtime.machine.FaultKind.LIVELOCK;
import static dev.dagsh.runtime.machine.FaultKind.LOST_DEPENDENCY;
import static dev.dagsh.runtime.machine.FaultKind.OUT_OF_BOUNDS;
import static dev.dagsh.runtime.machine.FaultKind.PREMATURE_START;
import static dev.dagsh.runtime.machine.FaultKind.SPLIT_COHORT;
import static dev.dagsh.runtime.machine.FaultKind.STALE_SLOT;
import static dev.dagsh.runtime.machine.FaultKind.UNINITIALIZED_READ;
import static dev.dagsh.runtime.machine.FaultKind.USE_AFTER_FREE;

import dev.dagsh.runtime.machine.FaultKind;
import java.util.List;

/** A bug of the real runtimes that can be switched on. Only the protocol that it breaks may ask whether it is. */
@SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
public enum Defect {
    ERASE_UNCONDITIONAL(On.HOST, LOST_DEPENDENCY),
    PARTIAL_WRITE_EVICTS(On.HOST, LOST_DEPENDENCY),
    READY_WHILE_BUILDING(On.HOST, PREMATURE_START, DEADLOCK),
    MISSED_WAKEUP(On.HOST, DEADLOCK),
    WAIT_LIST_UNINITIALIZED(On.HBG, OUT_OF_BOUNDS, UNINITIALIZED_READ, DEADLOCK),
    PUBLISHED_OVERWRITES_COMPLETED(On.HBG, LIVELOCK),
    STAGE_BEFORE_FULLY_PLACED(On.CHIP, DEADLOCK),
    DOORBELL_RUNG_TWICE(On.CHIP, DOUBLE_DOORBELL),
    BLOCK_CLAIM_NOT_ATOMIC(On.CHIP, DOUBLE_DISPATCH),
    COHORT_RUNG_TWICE(On.CHIP, DOUBLE_DOORBELL),
    COHORT_ROUTED_TWICE(On.CHIP, DOUBLE_DISPATCH),
    COHORT_HALF_GATED(On.CHIP, SPLIT_COHORT),
    RENDEZVOUS_NOT_RECHECKED(On.CHIP, DEADLOCK),
    DRAIN_RETRY_ABA(On.CHIP, DEADLOCK),
    DRAIN_IGNORES_EXIT(On.CHIP, DEADLOCK),
    EARLY_QUEUE_SPINS_WHEN_FULL(On.CHIP, DEADLOCK, LIVELOCK),
    CLUSTER_CLAIM_UNCHECKED(On.CHIP, OUT_OF_BOUNDS),
    EARLY_QUEUE_STALE_SLOT(On.TMR, STALE_SLOT),
    CLEANUP_FREES_SLOT_CHAIN(On.TMR, LOST_DEPENDENCY),
    EDGE_TO_CONSUMED_PRODUCER(On.TMR, STALE_SLOT, DEADLOCK),
    RING_ADVANCE_LOST(On.TMR, DEADLOCK, CAPACITY),
    EMPTY_HEAP_REFUSES(On.TMR, DEADLOCK, CAPACITY),
    FULL_HEAP_LOOKS_EMPTY(On.TMR, HEAP_OVERLAP),
    RETAIN_DROPPED(On.TMR, USE_AFTER_FREE, HEAP_OVERLAP),
    LOOKUP_CAPPED_AT_16(On.TMR, LOST_DEPENDENCY),
    FAILED_PRODUCER_FORGOTTEN(On.HOST, LOST_DEPENDENCY);

    private final List<RuntimeKind> runtimes;
    private final List<FaultKind> faults;

    Defect(List<RuntimeKind> runtimes, FaultKind... faults) {
        this.runtimes = runtimes;
        this.faults = List.of(faults);
    }

    /** The runtimes that have the rule which it breaks. */
    public List<RuntimeKind> runtimes() {
        return runtimes;
    }

    /** What it is known to lead to, the usual fault first. */
    public List<FaultKind> faults() {
        return faults;
    }

    private static final class On {
        static final List<RuntimeKind> HOST = List.of(RuntimeKind.HOST);
        static final List<RuntimeKind> HBG = List.of(RuntimeKind.HBG);
        static final List<RuntimeKind> TMR = List.of(RuntimeKind.TMR);
        static final List<RuntimeKind> CHIP = List.of(RuntimeKind.TMR, RuntimeKind.HBG);
    }
}
