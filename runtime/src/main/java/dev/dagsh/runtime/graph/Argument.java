package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.tensor.View;

/** A tagged view that a task is given. */
public record Argument(Tag tag, View view) {}
