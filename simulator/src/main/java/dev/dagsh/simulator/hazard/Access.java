package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.View;

/** One task's read or write of a view. NO_DEP is taken as a read, and an allocation as a write. */
public record Access(Task task, Tag tag, View view) {
    /** An empty view touches nothing, nor does a skipped task, and a dummy that allocates a tensor does not write it. */
    static boolean touches(Task task, Argument argument) {
        return !argument.view().isEmpty()
                && !task.isSkipped()
                && (argument.tag() != Tag.ALLOC || task.on() != Shape.DUMMY);
    }

    /** {@code writes} or {@code reads}. */
    public String verb() {
        return tag.writes() ? "writes" : "reads";
    }
}
