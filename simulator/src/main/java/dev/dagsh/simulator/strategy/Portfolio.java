package dev.dagsh.simulator.strategy;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Settings.StrategyKind;

/** Turns a seed into a run's starting state and its strategy. One instance serves one thread. */
public final class Portfolio {
    private final Dice dice = new Dice();
    private final int starts;
    /** The seed picks one of these. A strategy's weight is how often it stands here. */
    private final SeededStrategy[] choices;

    public Portfolio(StrategyKind kind, Model model) {
        starts = model.starts();
        int actors = model.actors().size();
        long horizon = Math.max(1, model.expectedSteps());
        SeededStrategy random = new RandomWalk(dice);
        SeededStrategy pct = new Pct(dice, actors, horizon);
        SeededStrategy pos = new Pos(dice, actors);
        SeededStrategy stall = new Stall(dice, actors, horizon);
        SeededStrategy jitter = new Jitter(dice, actors);
        choices = switch (kind) {
            case PORTFOLIO -> new SeededStrategy[] {random, pct, pos, stall, jitter};
            case RANDOM -> new SeededStrategy[] {random};
            case PCT -> new SeededStrategy[] {pct};
            case POS -> new SeededStrategy[] {pos};
            case STALL -> new SeededStrategy[] {stall};
            case JITTER -> new SeededStrategy[] {jitter};
        };
    }

    /** Which of the model's starting states this seed's run has. */
    public int start(long seed) {
        dice.reseed(~seed);
        return dice.below(starts);
    }

    /** The strategy of this seed's run, ready for its first step. It is good until the next call of either method. */
    public Strategy strategy(long seed) {
        dice.reseed(seed);
        SeededStrategy chosen = choices[dice.below(choices.length)];
        chosen.begin();
        return chosen;
    }
}
