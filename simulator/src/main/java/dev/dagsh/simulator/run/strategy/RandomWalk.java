package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/** {@code random}: each actor that can step is as likely as any other. */
final class RandomWalk extends SeededStrategy {

    RandomWalk(Dice dice) {
        super(dice);
    }

    @Override
    void begin() {}

    @Override
    public int next(ActorSet awake, long step) {
        return pick(awake, dice);
    }

    static int pick(ActorSet among, Dice dice) {
        int size = among.size();
        return among.at(size == 1 ? 0 : dice.below(size));
    }
}
