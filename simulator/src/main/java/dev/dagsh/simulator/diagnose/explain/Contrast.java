package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.run.replay.RecordedRun;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells the race behind a fault from the many that are harmless. It runs the scene under other seeds, and looks for a
 * race of the failing run that other failing runs have too, and that passing runs do not. A fault that comes in
 * every run, or a scene too long to sample, gives none.
 */
final class Contrast {
    private static final int MOST_FAILING = 16;
    private static final int MOST_PASSING = 200;
    private static final int FEWEST_PASSING = 8;
    private static final int MOST_SEEDS = 5_000;
    private static final long MOST_STEPS_TRIED = 1_000_000;
    private static final long MOST_STEPS_RECORDED = 50_000;
    /** A step that calls the user's script costs about this many plain ones. */
    static final int SCRIPT_COST = 50;

    /** Most faults are rare, so what even one passing run in twenty has is mostly harmless. This halves its score. */
    private static final int INTOLERANCE = 14;
    /** A poll that comes too soon is an everyday thing, so it must stand out more. */
    private static final double POLL = 0.5;

    private static final double TELLING = 0.4;
    /** The share of the best score that another must reach. */
    private static final double RUNNER_UP = 0.65;

    /** A race without its actors, tasks or place in a region, which differ from one failing run to the next. */
    private record Trait(MissedWrite.Kind kind, String step, String write, String region) {}

    private static final class Side {
        final Map<Trait, Integer> runsWith = new HashMap<>();
        final int mostRuns;
        int runs;
        long steps;

        Side(int mostRuns) {
            this.mostRuns = mostRuns;
        }

        boolean isFull() {
            return runs == mostRuns || steps > MOST_STEPS_RECORDED;
        }

        double share(Trait trait) {
            return (double) runsWith.getOrDefault(trait, 0) / runs;
        }
    }

    private final Layout layout;
    private final boolean ranOut;
    private final Side failing = new Side(MOST_FAILING);
    private final Side passing = new Side(MOST_PASSING);

    private Contrast(Layout layout, boolean ranOut) {
        this.layout = layout;
        this.ranOut = ranOut;
    }

    /** The races that set the run apart, the most telling first. Of several alike, it gives the last. */
    static List<MissedWrite> telling(Scene scene, FaultKind kind, History history, Layout layout) {
        if ((long) history.nodes().size() * FEWEST_PASSING > MOST_STEPS_RECORDED) {
            return List.of();
        }
        Contrast contrast = new Contrast(layout, Leads.isStuck(kind));
        contrast.count(contrast.failing, history);
        contrast.sample(scene, kind);
        if (contrast.passing.runs < FEWEST_PASSING) {
            return List.of();
        }
        Map<Trait, MissedWrite> own = contrast.traits(history);
        double best = own.entrySet().stream().mapToDouble(contrast::score).max().orElse(0);
        return own.entrySet().stream()
                .filter(entry -> contrast.score(entry) > Math.max(TELLING, best * RUNNER_UP))
                .sorted(Comparator.comparingDouble(entry -> -contrast.score(entry)))
                .map(Map.Entry::getValue)
                .toList();
    }

    private void sample(Scene scene, FaultKind kind) {
        Runner runner = new Runner(scene);
        int cost = scene.parallel() ? 1 : SCRIPT_COST;
        long steps = 0;
        for (long seed = 0; seed < MOST_SEEDS && steps < MOST_STEPS_TRIED; seed++) {
            Outcome outcome = runner.trial(seed);
            steps += runner.steps() * cost;
            Side side = outcome.faultKind() == kind ? failing : passing;
            if (outcome.status() != Status.INCONCLUSIVE && !side.isFull()) {
                side.steps += runner.steps() * cost;
                count(side, History.of(RecordedRun.of(scene, runner, seed), runner.model(), step -> false, List.of()));
            }
            if (failing.isFull() && passing.isFull()) {
                return;
            }
        }
    }

    private void count(Side side, History run) {
        side.runs++;
        traits(run).keySet().forEach(trait -> side.runsWith.merge(trait, 1, Integer::sum));
    }

    private double score(Map.Entry<Trait, MissedWrite> own) {
        Trait trait = own.getKey();
        return Math.sqrt(failing.share(trait))
                * StrictMath.pow(1 - passing.share(trait), INTOLERANCE)
                * (own.getValue().node().isPoll ? POLL : 1);
    }

    private Map<Trait, MissedWrite> traits(History run) {
        Map<Trait, MissedWrite> traits = new LinkedHashMap<>();
        for (MissedWrite each : MissedWrite.all(run, layout, ranOut)) {
            String region = layout.regionOf(each.address()).name();
            traits.put(
                    new Trait(
                            each.kind(),
                            each.node().step.name(),
                            each.write().step.name(),
                            region),
                    each);
        }
        return traits;
    }
}
