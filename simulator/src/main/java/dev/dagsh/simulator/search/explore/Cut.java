package dev.dagsh.simulator.search.explore;

/** Why a search that found no fault is no proof. */
public enum Cut {
    MAX_STATES,
    MAX_MEMORY,
    /** Some schedules were still going at the step limit. */
    MAX_STEPS,
    /** A cell had more stores than {@code c11} keeps for an actor that lags, so some stale reads were not tried. */
    MESSAGE_CAP,
    /** Only the schedules with few preemptions were asked for. */
    PREEMPTIONS,
    /** A fault needs an actor to poll at a moment when a run would have it asleep, so no run can show it. */
    UNCONFIRMED_FAULT,
    INTERRUPTED
}
