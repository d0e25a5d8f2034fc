package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Chooser;

/** Orders the steps of one run, and decides those that have several outcomes. */
public interface Strategy extends Chooser {
    /**
     * Picks who steps next.
     *
     * @param awake never empty
     * @param step how many steps have been taken
     */
    int next(ActorSet awake, long step);

    /** The outcome of the step that it has just picked. */
    @Override
    default int alternative(int count) {
        return 0;
    }
}
