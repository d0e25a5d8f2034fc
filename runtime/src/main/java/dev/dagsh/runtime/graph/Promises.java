package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.tensor.Tensor;

/** The order that a runtime promises for a graph, and where it leaves the order to the user. */
public sealed interface Promises permits Plan, Inference {
    Program graph();

    /** A task's producers when nothing retires, and no defect or map edit interferes. Distinct and ascending. */
    int[] promised(int task);

    /** A task's producers with defects and map edits: the fixed ones, and the owners of its lookups' candidates. */
    int[] producers(int task);

    /** The run that a task belongs to. On a chip runtime there is only run 0. */
    int run(int task);

    /** Whether a task is in a manual scope that the runtime heeds, so that nothing is inferred for it. */
    boolean isManual(int task);

    /** Whether a tensor is {@code manual-dep}, and the runtime heeds that. */
    boolean isManual(Tensor tensor);
}
