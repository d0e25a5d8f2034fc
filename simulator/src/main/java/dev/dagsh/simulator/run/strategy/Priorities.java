package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/** A priority for each actor, for the strategies that always run the highest. */
final class Priorities {
    /** The low bits of a priority name its actor, so that finding the highest takes no branch. */
    private static final int ACTOR_BITS = 16;

    private static final long ACTOR = (1L << ACTOR_BITS) - 1;

    private final long[] priority;
    private final Dice dice;

    Priorities(int actors, Dice dice) {
        priority = new long[actors];
        this.dice = dice;
    }

    void drawAll() {
        for (int actor = 0; actor < priority.length; actor++) {
            draw(actor);
        }
    }

    void draw(int actor) {
        priority[actor] = ((dice.nextLong() >>> 2) & ~ACTOR) | actor;
    }

    /** Puts the actor below all others, those lowered at earlier steps too. */
    void lower(int actor, long step) {
        priority[actor] = ((-1 - step) << ACTOR_BITS) | actor;
    }

    int highest(ActorSet among) {
        return (int) (among.max(priority) & ACTOR);
    }
}
