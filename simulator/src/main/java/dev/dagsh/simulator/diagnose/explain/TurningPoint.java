package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.replay.RecordedRun;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The race that decided a run, found by experiment: each race is taken in both orders, and the run goes on under seeds.
 *
 * @param steps its two steps, in the order in which the run took them
 * @param share how often the fault follows from that order
 * @param swapped how often from the other
 */
public record TurningPoint(List<Long> steps, double share, double swapped) {
    /**
     * What the experiment came to.
     *
     * @param point null if no single race was found to decide the run
     */
    public record Search(@Nullable TurningPoint point, Way way) {
        private static final Search GIVEN_UP = new Search(null, Way.NOT_TRIED);
    }

    /** How the experiment went. */
    public enum Way {
        /** The run was too long, or had too many races, to try them all. */
        NOT_TRIED,
        ORDER,
        /** Under weak memory, the second step missed the first, and was then made to see it. */
        VISIBILITY,
        /** Swapping one race left others to bring the same fault, as in a loop; so nobody was preempted after it. */
        ORDER_UNPREEMPTED
    }

    private static final int FIRST_SEEDS = 32;
    private static final int FINALISTS = 6;
    private static final int FINAL_SEEDS = 256;
    private static final double LEAST_SHARE = 0.2;
    /** Swapping must cut the share to this part of it, or less. */
    private static final double MOST_LEFT = 0.25;
    /** A drop this near to the largest is as good, and of those the earliest is where the run turned. */
    private static final double AS_GOOD = 0.1;

    private static final int MOST_STEPS = 20_000;

    private record Trial(Races.Pair race, double share, double swapped) {
        static final Comparator<Trial> EARLIEST = Comparator.<Trial>comparingInt(trial -> trial.race.first())
                .thenComparingInt(trial -> trial.race.second());

        static Trial of(Races.Pair race, Races races, Odds odds, int seeds) {
            double share = odds.after(races.through(race, false), seeds);
            double swapped = share > 0 ? odds.after(races.through(race, true), seeds) : Double.NaN;
            return new Trial(race, share, swapped);
        }

        /** NaN if it could not be taken in both orders. */
        double drop() {
            return share - swapped;
        }

        /** Sampling alone must not let a race pass, so the swapped share is taken one standard error higher. */
        boolean counts() {
            double error = Math.sqrt(swapped * (1 - swapped) / FINAL_SEEDS);
            return share >= LEAST_SHARE && swapped + error <= share * MOST_LEFT;
        }

        Search found(boolean preempts) {
            Way way = race.isMiss() ? Way.VISIBILITY : preempts ? Way.ORDER : Way.ORDER_UNPREEMPTED;
            return new Search(new TurningPoint(List.of(race.first() + 1L, race.second() + 1L), share, swapped), way);
        }
    }

    static Search seek(RecordedRun run, FaultKind kind) {
        if (run.schedule().choices().size() > MOST_STEPS) {
            return Search.GIVEN_UP;
        }
        Model model = run.scene().newModel();
        Races races = new Races(run, model);
        Search search = among(races, new Odds(run, kind, model, true), true);
        // In a runtime, how threads take turns after a race decides too much else.
        boolean triesAgain = search.point == null
                && search.way != Way.NOT_TRIED
                && model.taskNames().isEmpty();
        return triesAgain ? among(races, new Odds(run, kind, model, false), false) : search;
    }

    private static Search among(Races races, Odds odds, boolean preempts) {
        List<Races.Pair> best = tried(races.pairs(), races, odds, FIRST_SEEDS)
                .filter(trial -> trial.drop() > 0)
                .sorted(Comparator.comparingDouble(Trial::drop).reversed().thenComparing(Trial.EARLIEST))
                .limit(FINALISTS)
                .map(Trial::race)
                .toList();
        List<Trial> counting =
                tried(best, races, odds, FINAL_SEEDS).filter(Trial::counts).toList();
        if (odds.isSpent()) {
            return Search.GIVEN_UP;
        }
        double largest = counting.stream().mapToDouble(Trial::drop).max().orElse(0);
        return counting.stream()
                .filter(trial -> trial.drop() >= largest - AS_GOOD)
                .min(Trial.EARLIEST)
                .map(trial -> trial.found(preempts))
                .orElse(new Search(null, Way.ORDER));
    }

    private static Stream<Trial> tried(List<Races.Pair> some, Races races, Odds odds, int seeds) {
        return some.stream().takeWhile(race -> !odds.isSpent()).map(race -> Trial.of(race, races, odds, seeds));
    }
}
