package dev.dagsh.simulator.timing.diff;

import dev.dagsh.runtime.graph.Task;

/** Two tasks that an edge joins. */
public record Pair(Task producer, Task consumer) {}
