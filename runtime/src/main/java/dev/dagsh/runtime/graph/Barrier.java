package dev.dagsh.runtime.graph;

/** A barrier inside a kernel. Every core of a block stops there, and stays held. */
public enum Barrier {
    /** Opens when every physical core of the task's types has arrived. */
    CORES,
    /** Opens when the task's own blocks have arrived. */
    BLOCKS;

    /** How many cores must arrive, on a chip of that size. */
    public int parties(Task task, int clusters) {
        if (this == BLOCKS) {
            return task.blocks() * Integer.bitCount(task.lanes());
        }
        return (task.uses(Shape.AIC) ? clusters : 0) + (task.uses(Shape.AIV) ? 2 * clusters : 0);
    }
}
