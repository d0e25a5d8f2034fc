package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/** {@code jitter}: a random walk in which, after one step in 16, the actor pauses for 2 to 256 steps. */
final class Jitter extends SeededStrategy {
    private static final int ONE_IN = 16;
    private static final int LONGEST_PAUSE_LOG2 = 8;

    private final ActorSet paused;
    private final ActorSet running;
    private final long[] resumesAt;
    private long firstResume;
    /** Runs ahead of the step count, since it skips the time in which everyone is paused. */
    private long now;

    Jitter(Dice dice, int actors) {
        super(dice);
        paused = new ActorSet(actors);
        running = new ActorSet(actors);
        resumesAt = new long[actors];
    }

    @Override
    void begin() {
        paused.clear();
        firstResume = Long.MAX_VALUE;
        now = 0;
    }

    @Override
    public int next(ActorSet awake, long step) {
        if (++now >= firstResume) {
            resume();
        }
        running.assign(awake, paused);
        while (running.isEmpty()) {
            now = firstResume;
            resume();
            running.assign(awake, paused);
        }
        int actor = RandomWalk.pick(running, dice);
        if (dice.below(ONE_IN) == 0) {
            paused.add(actor);
            resumesAt[actor] = now + 1 + (2L << dice.below(LONGEST_PAUSE_LOG2));
            firstResume = Math.min(firstResume, resumesAt[actor]);
        }
        return actor;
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
