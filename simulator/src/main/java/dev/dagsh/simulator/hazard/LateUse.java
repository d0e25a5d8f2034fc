package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.Tensor;

/** A task that may still be using an allocated tensor when the runtime frees it. */
public record LateUse(Tensor tensor, Task creator, Task user) {}
