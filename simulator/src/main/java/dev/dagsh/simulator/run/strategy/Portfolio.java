package dev.dagsh.simulator.run.strategy;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Settings.StrategyKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/** Turns a seed into a run's starting state and its strategy. One instance serves one thread. */
public final class Portfolio {
    private final Dice dice = new Dice();
    private final int starts;
    private final int[] firstActors;

    /** About how many steps one rank takes. */
    private final long horizon;

    /** One for each rank, or none. */
    private final List<LongBlocks> longBlocks = new ArrayList<>();
    /** The seed picks one of these. A strategy's weight is how often it stands here. */
    private final SeededStrategy[] choices;

    public Portfolio(StrategyKind kind, Model model) {
        starts = model.starts();
        firstActors = Actor.firstOfEachRank(model.actors());
        horizon = Math.max(1, model.expectedSteps() / (firstActors.length - 1));
        if (kind == StrategyKind.PORTFOLIO && model instanceof LongBlocks.Wanted wanted && wanted.wantsLongBlocks()) {
            lengthenBlocks(model);
        }
        SeededStrategy random = onEachRank(actors -> new RandomWalk(dice));
        SeededStrategy pct = onEachRank(actors -> new Pct(dice, actors, horizon));
        SeededStrategy pos = onEachRank(actors -> new Pos(dice, actors));
        SeededStrategy stall = onEachRank(actors -> new Stall(dice, actors, horizon));
        SeededStrategy jitter = onEachRank(actors -> new Jitter(dice, actors));
        choices = switch (kind) {
            case PORTFOLIO ->
                // Chosen so that on each catalogued defect the mix is as near as can be to the best strategy for it.
                weighted(List.of(random, pct, pos, stall, jitter), 4, 4, 4, 1, 3);
            case RANDOM -> new SeededStrategy[] {random};
            case PCT -> new SeededStrategy[] {pct};
            case POS -> new SeededStrategy[] {pos};
            case STALL -> new SeededStrategy[] {stall};
            case JITTER -> new SeededStrategy[] {jitter};
        };
    }

    private void lengthenBlocks(Model model) {
        for (int rank = 0; rank < firstActors.length - 1; rank++) {
            longBlocks.add(new LongBlocks(dice, actorsOf(rank)));
        }
        model.events()
                .listen(
                        (event, task, core, block) -> {
                            Actor actor = model.actors().get(core);
                            if (actor.role() == Actor.Role.CORE) {
                                longBlocks.get(actor.rank()).started(core - firstActors[actor.rank()]);
                            }
                        },
                        Event.STARTED);
    }

    /** @param strategy makes one for that many actors */
    private SeededStrategy onEachRank(IntFunction<SeededStrategy> strategy) {
        SeededStrategy[] each = new SeededStrategy[firstActors.length - 1];
        for (int rank = 0; rank < each.length; rank++) {
            SeededStrategy plain = strategy.apply(actorsOf(rank));
            each[rank] = longBlocks.isEmpty() ? plain : longBlocks.get(rank).under(plain);
        }
        return each.length == 1 ? each[0] : new RankByRank(dice, firstActors, horizon, each);
    }

    private int actorsOf(int rank) {
        return firstActors[rank + 1] - firstActors[rank];
    }

    private static SeededStrategy[] weighted(List<SeededStrategy> strategies, int... weights) {
        List<SeededStrategy> choices = new ArrayList<>();
        for (int i = 0; i < weights.length; i++) {
            choices.addAll(Collections.nCopies(weights[i], strategies.get(i)));
        }
        return choices.toArray(SeededStrategy[]::new);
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
        chosen.restart();
        return chosen;
    }
}
