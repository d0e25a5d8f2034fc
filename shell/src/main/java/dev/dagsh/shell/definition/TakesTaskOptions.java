package dev.dagsh.shell.definition;

import dev.dagsh.runtime.graph.TaskOption;

/** A command that has every {@link TaskOption} among its options. */
public interface TakesTaskOptions {
    /** Takes one value, or one item of a list. */
    void give(TaskOption option, String text);
}
