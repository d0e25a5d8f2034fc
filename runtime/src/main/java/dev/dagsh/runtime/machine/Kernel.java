package dev.dagsh.runtime.machine;

import java.util.List;

/** A task's own code, run once for each of its blocks. */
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
     * One call of a kernel.
     *
     * @param task its name, for messages
     * @param count how many blocks the task has
     */
    record Block(String task, List<Operand> operands, int number, int count) {}

    /**
     * What the kernels of one script share beside tensors: its variables. Their values are the <i>outer state</i>, which
     * goes in and out of a call as a number, and is 0 before any kernel has run.
     */
    interface Scope {
        /**
         * Has a kernel change the elements of the operands that it writes, and gives the outer state that it leaves.
         *
         * @throws FailedAssertion to end the run in a fault
         */
        int run(Kernel kernel, int outer, Block block);

        /** The variables that kernels have been seen to write, in words; empty if there are none. */
        String written();

        /** Roughly, how much memory its outer states take. */
        long bytes();

        /** Later models get a new scope. */
        void forget();
    }

    /** For runs that begin now. The same object for all kernels of one script. */
    Scope scope();
}
