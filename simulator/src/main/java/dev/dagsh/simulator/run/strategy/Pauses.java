package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/** Actors that sit out some steps. When all that can step do so, time skips to the end of the first pause. */
final class Pauses {
    private final ActorSet paused;
    private final ActorSet running;
    private final long[] resumesAt;
    private long firstResume;

    /** Runs ahead of the step count, since it skips the time in which everyone is paused. */
    private long now;

    Pauses(int actors) {
        paused = new ActorSet(actors);
        running = new ActorSet(actors);
        resumesAt = new long[actors];
    }

    void clear() {
        paused.clear();
        firstResume = Long.MAX_VALUE;
        now = 0;
    }

    /** Counts a step, and gives those who may take it: never nobody. The set lasts until the next call. */
    ActorSet step(ActorSet awake) {
        if (++now >= firstResume) {
            resume();
        }
        running.assign(awake, paused);
        while (running.isEmpty()) {
            now = firstResume;
            resume();
            running.assign(awake, paused);
        }
        return running;
    }

    void pause(int actor, long steps) {
        paused.add(actor);
        resumesAt[actor] = now + 1 + steps;
        firstResume = Math.min(firstResume, resumesAt[actor]);
    }

    private void resume() {
        firstResume = Long.MAX_VALUE;
        for (int actor = paused.next(0); actor >= 0; actor = paused.next(actor + 1)) {
            if (resumesAt[actor] <= now) {
                paused.remove(actor);
            } else {
                firstResume = Math.min(firstResume, resumesAt[actor]);
            }
        }
    }
}
