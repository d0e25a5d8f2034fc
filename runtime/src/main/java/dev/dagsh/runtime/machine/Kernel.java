package dev.dagsh.runtime.machine;

import java.util.List;

/** A task's own code, run once for each of its blocks. */
@FunctionalInterface
public interface Kernel {
    /** Reads and changes the elements of each argument, which come in row-major order. */
    void run(List<double[]> arguments, int block);
}
