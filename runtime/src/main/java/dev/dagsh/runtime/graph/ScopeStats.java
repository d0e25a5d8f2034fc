package dev.dagsh.runtime.graph;

import java.util.List;

/**
 * What the real runtime's {@code scope_stats.jsonl} says of a captured run.
 *
 * @param stretches by ring, and then by id; empty unless the state is {@linkplain #isUsable usable}
 * @param problem in words; empty if the statistics are whole
 * @param inGraph whether the graph has been given these scopes
 */
public record ScopeStats(State state, List<Stretch> stretches, String problem, boolean inGraph) {
    /** How much of the run they cover. */
    public enum State {
        WHOLE,
        /** The run failed, so there may have been more to come. */
        CUT_SHORT,
        /** The runtime dropped some lines, or they are of an older form. */
        UNUSABLE,
        DAMAGED
    }

    /**
     * Task ids in a row that one scope gave out, with no scope of the same ring between them.
     *
     * @param scopeEnd the first id of the ring after that scope
     * @param bytes what they allocated, or {@link #UNKNOWN} if the heap wrapped meanwhile
     * @param site where the scope begins in the user's program
     */
    public record Stretch(long first, long end, long scopeEnd, long bytes, String site) {
        public static final long UNKNOWN = -1;
    }

    public boolean isUsable() {
        return state == State.WHOLE || state == State.CUT_SHORT;
    }
}
