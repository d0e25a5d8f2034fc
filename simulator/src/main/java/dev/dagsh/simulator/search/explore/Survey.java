package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.simulator.run.strategy.Dice;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some random walks, from which the reductions take their first guesses, and which show whether looking for independent
 * writes is worth its cost. A proof owes nothing to them. The same model always gives the same survey.
 */
final class Survey {
    /** With fewer cores than this at work at once, gates add more states than they save. */
    private static final int FEWEST_BUSY_CORES = 3;
    /** Without gates, independent writes must spare at least one move in so many. */
    private static final int FEWEST_SPARED = 3;
    /** A wrong guess costs a pass, so a guess that will be used rests on this many times the walks. */
    private static final int LONGER = 16;
    /** A large scene seldom repeats itself, so its walks are dear. They end when they have followed this many steps. */
    private static final long MOST_STEPS_WALKED = 200_000;

    Sharing sharing;
    Twins twins;
    Spreads.Folding folding = Spreads.Folding.ALL;

    private final Atlas atlas;
    private final Moves moves;
    private final Dice dice = new Dice();
    private int mostBusyCores;
    private long offered;
    private long spared;

    Survey(Moves moves, Method method) {
        this.moves = moves;
        atlas = moves.atlas;
        sharing = method.independence() == Method.Independence.NEVER
                ? Sharing.unknown(atlas)
                : Sharing.toBeGuessed(atlas);
        twins = method.symmetry() ? Twins.byRole(atlas) : Twins.none(atlas);
        walk(method.surveyMoves(), this::countBusyCores);
        sharing.settle(twins);
        boolean always = method.independence() == Method.Independence.ALWAYS;
        boolean hasGates = always || mostBusyCores >= FEWEST_BUSY_CORES;
        if (!sharing.isKnown() || !(hasGates || sparesEnough(method.surveyMoves() / LONGER))) {
            sharing = Sharing.unknown(atlas);
            return;
        }
        folding = hasGates ? Spreads.Folding.UP_TO_GATES : Spreads.Folding.ALL;
        sharing.review();
        sharing.unsettle();
        walk(always ? 0 : (long) LONGER * method.surveyMoves(), (state, movers) -> {});
        sharing.settle(twins);
    }

    private void countBusyCores(State state, Movers movers) {
        int busy = 0;
        for (int actor = 0; actor < atlas.actors(); actor++) {
            busy += atlas.roles[actor] == Actor.Role.CORE && state.reaches[actor].moves.length > 0 ? 1 : 0;
        }
        mostBusyCores = Math.max(mostBusyCores, busy);
    }

    private boolean sparesEnough(long length) {
        long everybody = Sharing.EVERYBODY >>> (Long.SIZE - atlas.actors());
        walk(length, (state, movers) -> {
            offered += state.movesOf(everybody);
            spared += state.movesOf(everybody & ~movers.in(state));
        });
        return spared * FEWEST_SPARED >= offered;
    }

    /** Takes so many moves, in as many walks as it needs. */
    private void walk(long length, BiConsumer<State, Movers> visitor) {
        for (long left = length; left > 0; ) {
            Reaches reaches = new Reaches(moves, new Spreads(atlas, Spreads.Folding.ALL, sharing, twins));
            Movers movers = new Movers(reaches);
            while (left > 0 && !twins.hasParted()) {
                left -= 1
                        + walkOnce(
                                reaches, Math.min(left, moves.run.stepLimit()), state -> visitor.accept(state, movers));
                left = reaches.stepsWalked > MOST_STEPS_WALKED ? 0 : left;
            }
            twins = twins.remaining();
        }
    }

    /** Each walk favours some actors, since rare uses of a cell come when one is far ahead. Returns its length. */
    private long walkOnce(Reaches reaches, long mostMoves, Consumer<State> visitor) {
        atlas.budget.checkIn();
        int[] weights = new int[atlas.actors()];
        Arrays.setAll(weights, actor -> 1 << (2 * dice.below(4)));
        State state = new State(atlas.actors());
        moves.rewind();
        state.standAt(atlas.starts, reaches);
        long length = 0;
        for (; length < mostMoves && !state.isEnd(atlas); length++) {
            visitor.accept(state);
            Move move = pick(state, weights);
            if (move == null || move.fault != null) {
                return length;
            }
            move.changes.make(moves.cells);
            state.follow(state, move, reaches);
        }
        if (state.isEnd(atlas)) {
            twins.compareAtEnd(state.anyPositions(), moves);
        }
        return length;
    }

    private @Nullable Move pick(State state, int[] weights) {
        Move picked = null;
        int total = 0;
        for (int actor = 0; actor < weights.length; actor++) {
            Move[] its = state.reaches[actor].moves;
            if (its.length > 0) {
                total += weights[actor];
                picked = dice.below(total) < weights[actor] ? its[dice.below(its.length)] : picked;
            }
        }
        return picked;
    }
}
