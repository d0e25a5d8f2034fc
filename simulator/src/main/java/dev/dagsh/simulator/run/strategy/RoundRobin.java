package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/** The actors that can step take turns, from the lowest. One instance serves one run. */
public final class RoundRobin implements Strategy {
    private int last = -1;

    @Override
    public int next(ActorSet awake, long step) {
        last = awake.after(last);
        return last;
    }

    /** Whether the next turn begins a new round. */
    public boolean roundIsOver(ActorSet awake) {
        return awake.next(last + 1) < 0;
    }
}
