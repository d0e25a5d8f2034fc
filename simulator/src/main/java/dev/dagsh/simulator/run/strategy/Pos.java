package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/**
 * {@code pos}, partial order sampling (Yuan and others, 2018): each pending step has a random priority, and the highest
 * runs. A step that draws a low one waits for long, wherever it is. The paper redraws the steps that race with the one
 * just taken; a step's cell is not known before it runs, so here those are the steps of the actors that it woke.
 */
final class Pos extends SeededStrategy {
    private final Priorities priorities;
    private final ActorSet drawn;
    private final ActorSet fresh;

    Pos(Dice dice, int actors) {
        super(dice);
        priorities = new Priorities(actors, dice);
        drawn = new ActorSet(actors);
        fresh = new ActorSet(actors);
    }

    @Override
    void begin() {
        drawn.clear();
    }

    @Override
    public int next(ActorSet awake, long step) {
        fresh.assign(awake, drawn);
        for (int actor = fresh.next(0); actor >= 0; actor = fresh.next(actor + 1)) {
            priorities.draw(actor);
        }
        int chosen = priorities.highest(awake);
        drawn.assign(awake);
        drawn.remove(chosen);
        return chosen;
    }
}
