package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.simulator.run.strategy.RoundRobin;
import dev.dagsh.simulator.run.strategy.Strategy;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/**
 * Round-robin, in which a step with several outcomes takes each in turn as its state recurs. It tells when the run has
 * come back to a marked state with every way out tried, and so would go round for ever.
 */
final class FairTurns implements Strategy {
    private final Memory memory;
    private final RoundRobin turns = new RoundRobin();
    /** How often each state with a choice has been met since the mark, by its hash. */
    private final Long2IntOpenHashMap visits = new Long2IntOpenHashMap();

    private Memory.Snapshot marked;
    /** Hashing every state is dear, so it starts at the first choice. */
    private boolean hashes;

    private long state;
    private long untried;

    FairTurns(Memory memory) {
        this.memory = memory;
        marked = memory.snapshot();
    }

    @Override
    public int next(ActorSet awake, long step) {
        int actor = turns.next(awake, step);
        if (hashes) {
            state = actor;
            for (long value : memory.copyCells()) {
                state = HashCommon.murmurHash3(state + 1) + value;
            }
        }
        return actor;
    }

    @Override
    public int alternative(int count) {
        if (!hashes) {
            hashes = true;
            untried++;
            return 0;
        }
        int before = visits.addTo(state, 1);
        untried += (before == 0 ? count : 0) - (before < count ? 1 : 0);
        return before % count;
    }

    boolean roundIsOver() {
        return turns.roundIsOver(memory.sleep().awake());
    }

    boolean isTrapped() {
        return untried == 0 && memory.matches(marked);
    }

    void mark() {
        marked = memory.snapshot();
        visits.clear();
        untried = 0;
    }
}
