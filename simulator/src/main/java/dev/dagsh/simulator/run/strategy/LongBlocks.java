package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;

/**
 * Makes the blocks of one rank last for many steps, in three runs of four. Left to a strategy, a block is over before
 * its scheduler has placed the next few, so a large chip is never full, and nothing lands behind a waiter.
 */
public final class LongBlocks {
    /** A model that has kernels which wait. */
    public interface Wanted {
        boolean wantsLongBlocks();
    }

    private static final int SHORTEST_LOG2 = 4;
    private static final int LENGTHS = 8;

    private final Dice dice;
    private final Pauses pauses;

    /** In steps; 0 in a run that leaves blocks alone. */
    private int usualLength;

    LongBlocks(Dice dice, int actors) {
        this.dice = dice;
        pauses = new Pauses(actors);
    }

    /** @param core counted from the rank's first actor */
    void started(int core) {
        if (usualLength > 0) {
            pauses.pause(core, usualLength / 2 + dice.below(usualLength));
        }
    }

    /** That strategy, choosing among those who are not in the middle of a block. */
    SeededStrategy under(SeededStrategy strategy) {
        return new SeededStrategy(dice) {
            @Override
            void begin() {
                strategy.restart();
                pauses.clear();
                usualLength = dice.below(4) == 0 ? 0 : 1 << (SHORTEST_LOG2 + dice.below(LENGTHS));
            }

            @Override
            public int next(ActorSet awake, long step) {
                return strategy.next(pauses.step(awake), step);
            }
        };
    }
}
