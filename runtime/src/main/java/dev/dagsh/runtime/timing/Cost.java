package dev.dagsh.runtime.timing;

/**
 * The events that take time in a timed run, besides the blocks themselves. An <em>occupancy</em> keeps a thread from
 * other work, and a <em>latency</em> only delays an effect.
 */
public enum Cost {
    /** Occupancy of the orchestrator, from the start of one submit to the start of the next. */
    SUBMIT(420),
    /** Occupancy of a scheduler, for each core that it gives a block to. */
    DISPATCH(632),
    /** Latency from a token to the start of its block, on an idle core. */
    LAUNCH(720),
    /** Latency from the end of a block to the start of the one that was pending behind it. */
    TURNAROUND(820),
    /** Latency from a doorbell to the start of its block: a launch, less what a gated core has done already. */
    DOORBELL(400),
    /** Latency until a thread with nothing else to do sees a change, such as the end of a block. */
    NOTICE(580),
    /** Occupancy of a scheduler, for each core that it collects a block from. */
    COLLECT(830),
    /** Occupancy of the thread that completes a task, for each consumer, and for each doorbell that it rings. */
    RELEASE(96);

    private final long defaultNanos;

    Cost(long defaultNanos) {
        this.defaultNanos = defaultNanos;
    }

    /** The median in one run of a decoder layer on an Ascend device, which docs/timing.md describes. */
    public long defaultNanos() {
        return defaultNanos;
    }
}
