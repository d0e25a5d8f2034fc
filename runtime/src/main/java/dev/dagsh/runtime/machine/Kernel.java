package dev.dagsh.runtime.machine;

import java.util.List;

/** A task's own code, run once for each of its blocks. */
@FunctionalInterface
public interface Kernel {
    /** A copy of the elements of one of the task's views, in row-major order. */
    final class Operand {
        private final double[] elements;
        private final long[] shape;

        public Operand(double[] elements, long[] shape) {
            this.elements = elements;
            this.shape = shape;
        }

        /** The array itself, for the kernel to change. */
        public double[] elements() {
            return elements;
        }

        public long[] shape() {
            return shape.clone();
        }
    }

    /**
     * Changes the elements of the operands that it writes.
     *
     * @param task its name, for messages
     * @throws FailedAssertion to end the run in a fault
     */
    void run(String task, List<Operand> operands, int block, int blocks);
}
