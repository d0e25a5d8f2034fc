package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.simulator.run.replay.StepLine;
import java.util.List;

/**
 * One step of an explanation, with only the reads and writes that tie it to the others.
 *
 * @param stale those of its reads that another of the steps made untrue, unseen by the reader
 * @param unwritten those of its reads that found what the memory pool had left, since the run had not written the cell
 */
public record Cause(StepLine step, List<Stale> stale, List<String> unwritten) {
    /** A read, and the step that changed its cell. */
    public record Stale(String read, long changedAt) {}
}
