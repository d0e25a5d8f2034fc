package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/** {@code jitter}: a random walk in which, after one step in 16, the actor pauses for 2 to 256 steps. */
final class Jitter extends SeededStrategy {
    private static final int ONE_IN = 16;
    private static final int LONGEST_PAUSE_LOG2 = 8;

    private final Pauses pauses;

    Jitter(Dice dice, int actors) {
        super(dice);
        pauses = new Pauses(actors);
    }

    @Override
    void begin() {
        pauses.clear();
    }

    @Override
    public int next(ActorSet awake, long step) {
        int actor = RandomWalk.pick(pauses.step(awake), dice);
        if (dice.below(ONE_IN) == 0) {
            pauses.pause(actor, 2L << dice.below(LONGEST_PAUSE_LOG2));
        }
        return actor;
    }
}
