package dev.dagsh.shell.definition;

import dev.dagsh.runtime.machine.Kernel;

/** A command with the option {@code kernel}, which words cannot spell: only JavaScript can give it. */
public interface TakesKernel {
    void setKernel(Kernel kernel);
}
