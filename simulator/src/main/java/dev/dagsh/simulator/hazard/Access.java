package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.View;

/** One task's read or write of a view. */
public record Access(Task task, Tag tag, View view) {
    /** NO_DEP arguments, and the OUTPUT that creates a tensor, take no part in races. */
    static boolean counts(Argument argument) {
        return argument.tag() != Tag.NO_DEP && argument.tag() != Tag.ALLOC;
    }

    /** {@code writes} or {@code reads}. */
    public String verb() {
        return tag.writes() ? "writes" : "reads";
    }
}
