package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/**
 * {@code stall}: a random walk in which one actor at a time pauses for long, as a preempted thread or a slow kernel
 * would. The pause ends early if nobody else can step.
 */
final class Stall extends SeededStrategy {
    private final long horizon;
    private final ActorSet stalled;
    private final ActorSet others;
    private long startsAt;
    private long endsAt;

    Stall(Dice dice, int actors, long horizon) {
        super(dice);
        this.horizon = horizon;
        stalled = new ActorSet(actors);
        others = new ActorSet(actors);
    }

    @Override
    void begin() {
        plan(0);
    }

    private void plan(long step) {
        stalled.clear();
        startsAt = step + dice.below(horizon / 2 + 1);
        endsAt = startsAt + 1 + dice.below(horizon);
    }

    @Override
    public int next(ActorSet awake, long step) {
        others.assign(awake, stalled);
        if (step >= endsAt || others.isEmpty()) {
            plan(step);
            others.assign(awake);
        }
        int actor = RandomWalk.pick(others, dice);
        if (step == startsAt) {
            stalled.add(actor);
        }
        return actor;
    }
}
