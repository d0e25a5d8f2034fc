package dev.dagsh.simulator.timing.timeline;

/**
 * A stretch of one actor's time. The bars of an actor never overlap.
 *
 * @param task the task that it is about, or -1
 * @param activity what a thread did, such as {@code collect}; empty on a core
 */
public record Bar(int actor, Kind kind, int task, int block, String activity, long start, long end) {
    public enum Kind {
        BLOCK,
        /** A block that was still running when the run stopped. */
        UNFINISHED,
        /** A core that holds a staged block, and could run it, waits for its doorbell. */
        GATED,
        /** The work of a thread. */
        WORK
    }

    public boolean runs() {
        return kind == Kind.BLOCK || kind == Kind.UNFINISHED;
    }

    public long length() {
        return end - start;
    }
}
