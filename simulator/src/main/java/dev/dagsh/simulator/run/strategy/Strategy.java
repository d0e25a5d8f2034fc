package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/** Orders the steps of one run. */
@FunctionalInterface
public interface Strategy {
    /**
     * Picks who steps next.
     *
     * @param awake never empty
     * @param step how many steps have been taken
     */
    int next(ActorSet awake, long step);
}
