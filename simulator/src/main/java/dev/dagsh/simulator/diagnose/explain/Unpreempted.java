package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.simulator.run.strategy.Dice;
import dev.dagsh.simulator.run.strategy.Strategy;

/** Each actor goes on until it cannot, and then a random other does. So it lets no new race happen that it can avoid. */
final class Unpreempted implements Strategy {
    private final Dice dice = new Dice();
    private int current;

    Unpreempted(int first, long seed) {
        current = first;
        dice.reseed(seed);
    }

    @Override
    public int next(ActorSet awake, long step) {
        if (!awake.contains(current)) {
            current = awake.at(dice.below(awake.size()));
        }
        return current;
    }
}
