package dev.dagsh.runtime.capacity;

import dev.dagsh.runtime.graph.Task;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A limit of the real chip runtimes that no setting raises. */
public enum FixedLimit {
    ARGUMENTS("tensor arguments", "error 5"),
    PRODUCERS("producers", "error 4"),
    BLOCKS("blocks times cores", "error 5"),
    SCOPE_DEPTH("levels of scope, the root included", "an assertion"),
    MAP("TensorMap entries that cannot retire", "error 11"),
    WAITING("deferred tasks that can be waiting at once", "error 102"),
    READY_QUEUE("tasks that can be in one ready queue at once", "error 104"),
    COHORT("clusters for its blocks to start together", "error 7");

    private final String counts;
    private final String error;

    FixedLimit(String counts, String error) {
        this.counts = counts;
        this.error = error;
    }

    /**
     * A graph's worst breach of one limit.
     *
     * @param task where it needs the most; null in a scope that has none
     */
    public record Breach(FixedLimit limit, @Nullable Task task, long need, long most) {
        /** Such as {@code 40 tensor arguments at join, where 32 is the most (error 5)}. */
        public String inWords() {
            return String.format(
                    Locale.ROOT,
                    "%,d %s%s, where %,d is the most (%s)",
                    need,
                    limit.counts,
                    task == null ? "" : " at " + task.label(),
                    most,
                    limit.error);
        }
    }
}
