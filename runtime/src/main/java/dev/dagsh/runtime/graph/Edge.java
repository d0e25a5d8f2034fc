package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.tensor.Tensor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The task {@code to} waits for {@code from}.
 *
 * @param producer the number of {@code from}, or -1 if it is no task, and so finished from the start
 * @param consumer the number of {@code to}
 * @param tensor what the edge is about; null for an explicit one
 * @param retains whether the producer's memory lives until the consumer ends
 */
public record Edge(
        String from,
        String to,
        int producer,
        int consumer,
        Source source,
        @Nullable Tensor tensor,
        boolean retains) {

    /** Why an edge exists. */
    public enum Source {
        EXPLICIT,
        CREATOR,
        TENSORMAP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
