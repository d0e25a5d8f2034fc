package dev.dagsh.simulator.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/** A priority for each actor, for the strategies that always run the highest. */
final class Priorities {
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
        priority[actor] = dice.nextLong() >>> 1;
    }

    /** Puts the actor below all others, those lowered at earlier steps too. */
    void lower(int actor, long step) {
        priority[actor] = -1 - step;
    }

    int highest(ActorSet among) {
        int best = among.next(0);
        for (int actor = among.next(best + 1); actor >= 0; actor = among.next(actor + 1)) {
            if (priority[actor] > priority[best]) {
                best = actor;
            }
        }
        return best;
    }
}
