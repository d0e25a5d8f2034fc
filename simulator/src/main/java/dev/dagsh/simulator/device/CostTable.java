package dev.dagsh.simulator.device;

/**
 * What the runtime's own work costs in a timed run.
 *
 * @param stepNanos any one step
 * @param submitNanos submitting a task, on top of its steps
 * @param noticeNanos from a change to the first step of a thread that was idle
 */
public record CostTable(long stepNanos, long submitNanos, long noticeNanos) {
    public static final CostTable DEFAULT = new CostTable(20, 280, 1_000);
}
