package dev.dagsh.runtime.protocol;

/**
 * Tells when an actor should give way. A strategy that favours an actor which spins would starve the one that it waits
 * for. This bears only on whom a strategy is offered, so it is no part of the state.
 */
final class Pacing {
    private static final int PATIENCE = 64;
    private static final int IDLE_STEPS_A_TURN = 8;

    private long steps;
    private long idleSteps;
    /** A node of some time ago, by which Brent's method sees that the actor goes round a loop. */
    private int landmark;

    private long laps;

    void reset() {
        steps = 0;
        idleSteps = 0;
        landmark = 0;
        laps = 0;
    }

    /** The actor has come to that node, in a step that did or did not store. */
    boolean shouldGiveWay(int node, boolean stored) {
        idleSteps = stored ? 0 : idleSteps + 1;
        boolean lapped = node == landmark;
        laps += lapped ? 1 : 0;
        if (Long.bitCount(++steps) == 1 && !lapped) {
            landmark = node;
            laps = 0;
        }
        return (idleSteps >= PATIENCE && idleSteps % IDLE_STEPS_A_TURN == 0)
                || (lapped && laps >= PATIENCE && idleSteps < PATIENCE);
    }
}
