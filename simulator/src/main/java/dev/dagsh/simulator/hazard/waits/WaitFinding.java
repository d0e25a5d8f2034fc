package dev.dagsh.simulator.hazard.waits;

import dev.dagsh.runtime.graph.TaskOption;
import java.util.List;

/**
 * A way in which a graph's waits can hang, or are refused.
 *
 * @param headline a few words that name it
 * @param cycle the waiting tasks, each of which needs what the next can block, and the last the first; or the one task
 * @param through the tasks that they can block
 * @param ranks where the first of those tasks has this trouble
 * @param sentences how it comes about
 * @param cures alternatives, the least change first
 */
public record WaitFinding(
        Kind kind,
        String headline,
        List<String> cycle,
        List<String> through,
        List<Integer> ranks,
        List<String> sentences,
        List<Cure> cures) {
    public enum Kind {
        /** Its signals add up to less than its count. */
        FALLS_SHORT,
        NEEDS_ITSELF,
        /** It can block what it needs. */
        STARVES,
        /** The same, but only if a pending slot fills although there are cores enough. */
        WEAK_CYCLE,
        BARRIER,
        /** A {@code get} or {@code put} that hbg refuses. */
        INVALID_ARGUMENT
    }

    /** Options to give to a task. */
    public record Edit(String task, List<TaskOption.Use> options) {}

    /** Edits that together end the trouble. */
    public record Cure(List<Edit> edits) {}

    /** Whether it fails only under {@code --strict}. */
    public boolean isNote() {
        return kind == Kind.WEAK_CYCLE;
    }
}
