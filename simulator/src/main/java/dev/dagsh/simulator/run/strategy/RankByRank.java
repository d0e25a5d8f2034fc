package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.ActorSet;
import java.util.Arrays;

/**
 * Gives each rank a strategy of its own, and the ranks turns of random length. Ranks share only counters, so most
 * orders of their steps come to the same; what matters is how far one gets ahead. And a step costs what it does on one
 * rank, since its strategy looks at no other.
 */
final class RankByRank extends SeededStrategy {
    private final int[] firstActors;
    private final SeededStrategy[] strategies;
    private final ActorSet[] awakeOn;
    private final long[] steps;
    private final int longestTurnLog2;
    private int rank;
    private long leftOfTurn;

    /**
     * @param horizon about how many steps one rank takes
     * @param strategies one for each rank
     */
    RankByRank(Dice dice, int[] firstActors, long horizon, SeededStrategy[] strategies) {
        super(dice);
        this.firstActors = firstActors;
        int ranks = firstActors.length - 1;
        this.strategies = strategies;
        awakeOn = new ActorSet[ranks];
        steps = new long[ranks];
        Arrays.setAll(awakeOn, each -> new ActorSet(firstActors[each + 1] - firstActors[each]));
        longestTurnLog2 = Long.SIZE - Long.numberOfLeadingZeros(horizon);
    }

    @Override
    void begin() {
        for (SeededStrategy strategy : strategies) {
            strategy.restart();
        }
        Arrays.fill(steps, 0);
        leftOfTurn = 0;
    }

    @Override
    public int next(ActorSet awake, long step) {
        if (leftOfTurn == 0 || !canStep(awake)) {
            do {
                rank = dice.below(strategies.length);
            } while (!canStep(awake));
            leftOfTurn = 1 + dice.below(1L << dice.below(longestTurnLog2 + 1));
        }
        leftOfTurn--;
        return firstActors[rank] + strategies[rank].next(awakeOn[rank], steps[rank]++);
    }

    private boolean canStep(ActorSet awake) {
        awakeOn[rank].assignRange(awake, firstActors[rank], firstActors[rank + 1]);
        return !awakeOn[rank].isEmpty();
    }
}
