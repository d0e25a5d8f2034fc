package dev.dagsh.simulator.timing.timeline;

/**
 * A stretch of one actor's time. The bars of an actor never overlap.
 *
 * @param task the task that it is about, or -1
 * @param activity what a thread did, such as {@code collect}; on a core, empty or {@code waiting}
 */
public record Bar(int actor, Kind kind, int task, int block, String activity, long start, long end) {
    static final String WAITING = "waiting";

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

    /** Whether it is the part of a block that waits inside its kernel. */
    public boolean waits() {
        return runs() && activity.equals(WAITING);
    }

    public long length() {
        return end - start;
    }
}
