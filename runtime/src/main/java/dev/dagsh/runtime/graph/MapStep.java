package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.tensor.View;

/** One operation on the TensorMap, with its geometry already worked out. Entries are numbered by the plan. */
@SuppressWarnings("ArrayRecordComponent") // Steps are read in inner loops, and never compared.
public sealed interface MapStep {
    /** Finds whichever of the candidates, newest first, are still live. They may include the task's own entries. */
    record Lookup(View view, int[] candidates) implements MapStep {}

    record Insert(int entry) implements MapStep {}

    /** Removes entries that were evicted, covered or erased. */
    record Remove(int[] entries) implements MapStep {}
}
