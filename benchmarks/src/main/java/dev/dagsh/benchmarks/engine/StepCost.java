package dev.dagsh.benchmarks.engine;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Jmh;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.measure.Runs;
import dev.dagsh.benchmarks.measure.Scenes;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.strategy.Portfolio;
import dev.dagsh.simulator.run.strategy.Strategy;
import java.util.IntSummaryStatistics;
import java.util.Map;

/** A step of the sync-start scene, beside a step that does nothing: the least that the engine could cost. */
public final class StepCost implements Pair {
    private static final int SAMPLE_RUNS = 2_000;

    /** JMH's own bookkeeping is counted too, so nothing shows as a little more than zero. */
    private static final double NO_BYTES = 0.01;

    @Override
    public String name() {
        return "step";
    }

    @Override
    public String title() {
        return "the sync-start scene at 8 clusters, beside an empty step loop";
    }

    @Override
    public void run(Bench bench, Report report) {
        Scene scene = Scenes.load(Scenes.SYNC_START);
        Model model = scene.newModel();
        IntSummaryStatistics awake = awakeAtEachStep(scene, model);
        long steps = Math.round((double) awake.getCount() / SAMPLE_RUNS);
        int actors = model.actors().size();
        int usuallyAwake = (int) Math.round(awake.getAverage());

        Jmh.Score score = Runs.measure(bench, Scenes.SYNC_START);
        Figure step = stepTime(score, steps);
        Figure limit = emptyStepTime(bench, actors, steps);
        Figure lowLimit = emptyStepTime(bench, usuallyAwake, steps);

        report.table("Work", "Scene", "Empty loop", "Figure");
        report.row(
                Figure.ratio(step.value(), limit.value()).atMost(4),
                "a step; all " + actors + " empty actors awake",
                step,
                limit);
        report.row(
                Figure.ratio(step.value(), lowLimit.value()),
                "the same; " + usuallyAwake + " awake, the scene's mean",
                "",
                lowLimit);
        report.row(new Figure(score.perSecond(), ""), "runs a second a core", Figure.count(steps) + " steps a run", "");
        report.row(
                new Figure(score.bytesPerCall() / (double) steps, " B").atMost(NO_BYTES), "allocated a step", "", "");
    }

    private static IntSummaryStatistics awakeAtEachStep(Scene scene, Model model) {
        IntSummaryStatistics counts = new IntSummaryStatistics();
        Run run = new Run(model, scene.settings());
        Portfolio portfolio = new Portfolio(scene.settings().strategy(), model);
        for (int seed = 0; seed < SAMPLE_RUNS; seed++) {
            run.reset(portfolio.start(seed));
            Strategy strategy = portfolio.strategy(seed);
            run.finish((awake, step) -> {
                counts.accept(awake.size());
                return strategy.next(awake, step);
            });
        }
        return counts;
    }

    private static Figure emptyStepTime(Bench bench, int awake, long steps) {
        return stepTime(Jmh.measure(bench, EmptyRuns.class, "run", 6, Map.of("awake", awake, "steps", steps)), steps);
    }

    private static Figure stepTime(Jmh.Score runs, long steps) {
        return new Figure(1e9 / runs.perSecond() / (double) steps, " ns");
    }
}
