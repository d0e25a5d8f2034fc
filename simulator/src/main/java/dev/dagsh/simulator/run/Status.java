package dev.dagsh.simulator.run;

/** How a run ended. */
public enum Status {
    OK,
    FAULT,
    /** The step limit came first, and no state repeated after it. */
    INCONCLUSIVE
}
