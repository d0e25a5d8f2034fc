package dev.dagsh.simulator.run.strategy;

/** A strategy whose choices all come from {@link Dice}. One instance serves run after run, and allocates nothing. */
interface SeededStrategy extends Strategy {
    /** Forgets the last run. */
    void begin();
}
