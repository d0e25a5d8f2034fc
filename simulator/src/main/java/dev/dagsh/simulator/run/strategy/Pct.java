package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/**
 * {@code pct}, probabilistic concurrency testing (Burckhardt and others, 2010): the actor of highest priority runs, and
 * at a few random steps it drops to the lowest. It suits bugs that need few switches, at just the right places.
 */
final class Pct extends SeededStrategy {
    private static final int MOST_CHANGES = 8;

    private final Priorities priorities;
    private final long horizon;
    private long meanGap;
    private long nextChange;

    Pct(Dice dice, int actors, long horizon) {
        super(dice);
        this.horizon = horizon;
        priorities = new Priorities(actors, dice);
    }

    @Override
    void begin() {
        priorities.drawAll();
        meanGap = Math.max(1, horizon / (1 + dice.below(MOST_CHANGES)));
        nextChange = dice.below(meanGap);
    }

    @Override
    public int next(ActorSet awake, long step) {
        int actor = priorities.highest(awake);
        if (step >= nextChange) {
            priorities.lower(actor, step);
            nextChange = step + 1 + dice.below(2 * meanGap);
        }
        return actor;
    }
}
