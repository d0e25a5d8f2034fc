package dev.dagsh.runtime.timing;

import org.jspecify.annotations.Nullable;

/**
 * The events that take time in a timed run, besides the blocks themselves. An <em>occupancy</em> keeps a thread from
 * other work, and a <em>latency</em> only delays an effect.
 */
public enum Cost {
    /** Occupancy of the orchestrator, from the start of one submit to the start of the next. */
    SUBMIT(420),
    /** Occupancy of a scheduler, for each core that it gives a block to. */
    DISPATCH(632),
    /** The same for the first core of a pass. */
    FIRST_DISPATCH(DISPATCH),
    /** The same for each further one. */
    FURTHER_DISPATCH(DISPATCH),
    /** Latency from a token to the start of its block, on an idle core. */
    LAUNCH(720),
    /** The same for the first block that a core runs, which finds its caches cold. */
    FIRST_LAUNCH(LAUNCH),
    /** The same for its later blocks. */
    WARM_LAUNCH(LAUNCH),
    /** Latency from the end of a block to the start of the one that was pending behind it. */
    TURNAROUND(820),
    /** Latency from a doorbell to the start of its block: a launch, less what a gated core has done already. */
    DOORBELL(400),
    /** Latency until a thread with nothing else to do sees a change, such as the end of a block. */
    NOTICE(580),
    /** Occupancy of a scheduler, for each core that it collects a block from. */
    COLLECT(830),
    /** The same for the first core of a pass. */
    FIRST_COLLECT(COLLECT),
    /** The same for each further one. */
    FURTHER_COLLECT(COLLECT),
    /** Occupancy of the thread that completes a task, for each consumer. */
    RELEASE(96),
    /** Occupancy of a thread, for each doorbell that it rings. */
    RING(96),
    /** Occupancy of a thread, for each task that it completes without collecting it: a dummy, or on hbg any. */
    RESOLVE(0),
    /** Occupancy that the first dispatch of a run has beyond the usual. */
    COLD_DISPATCH(0),
    /** Occupancy that the first collect of a run has beyond the usual. */
    COLD_COLLECT(0);

    private final long defaultNanos;
    private final @Nullable Cost general;

    Cost(long defaultNanos) {
        this.defaultNanos = defaultNanos;
        this.general = null;
    }

    Cost(Cost general) {
        this.defaultNanos = general.defaultNanos;
        this.general = general;
    }

    /** From one run of a decoder layer on an Ascend device, which docs/timing.md describes. */
    public long defaultNanos() {
        return defaultNanos;
    }

    /** The cost that it is one case of, if any. */
    public @Nullable Cost general() {
        return general;
    }
}
