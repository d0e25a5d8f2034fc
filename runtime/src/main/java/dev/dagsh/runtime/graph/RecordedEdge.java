package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.runtime.tensor.View;
import org.jspecify.annotations.Nullable;

/**
 * An edge as the real runtime wrote it down.
 *
 * @param from the producer's name; if no task has it, the producer is an allocation, finished from the start
 * @param fromId the producer's id in the file
 * @param position the {@code idx} of the consumer's argument, or -1
 * @param consumed the consumer's view
 * @param produced the view of the TensorMap entry that was found
 */
public record RecordedEdge(
        String from,
        long fromId,
        Edge.Source source,
        boolean retains,
        int position,
        @Nullable Overlap overlap,
        @Nullable View consumed,
        @Nullable View produced) {}
