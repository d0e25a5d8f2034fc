package dev.dagsh.benchmarks.engine;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.measure.Scenes;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings.StrategyKind;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** For each catalogued defect and each strategy, the mean number of runs to a fault. No clock takes part. */
public final class RunsToFind implements Pair {
    /** Away from the seeds on which the portfolio's weights were chosen. */
    private static final long FIRST_SEED = 1_000_000_000;

    /** A rate from this many faults is good to a tenth, 19 times in 20. */
    private static final int ENOUGH_FAULTS = 400;

    private record Sample(StrategyKind strategy, long runs, long faults) {
        double runsToFind() {
            return (double) runs / (double) faults;
        }

        @Override
        public String toString() {
            return faults == 0 ? "> " + Figure.count(runs) : Figure.rounded(runsToFind());
        }
    }

    @Override
    public String name() {
        return "search";
    }

    @Override
    public String title() {
        return "mean runs to find each defect";
    }

    @Override
    public void run(Bench bench, Report report) {
        List<String> columns = new ArrayList<>(List.of("Defect"));
        columns.addAll(Spelling.all(StrategyKind.values()));
        columns.add("portfolio / best");
        report.table(columns.toArray(String[]::new));
        for (Defect defect : Defect.values()) {
            Scene scene = Scenes.load(Scenes.shipped(Spelling.of(defect)));
            List<Sample> samples = Arrays.stream(StrategyKind.values())
                    .parallel()
                    .map(strategy -> sample(scene, defect, strategy, bench.size(100_000, 500)))
                    .toList();
            List<Object> cells = new ArrayList<>(List.of(Spelling.of(defect)));
            cells.addAll(samples);
            report.row(Figure.ratio(best(samples, true), best(samples, false)).atMost(3), cells.toArray());
        }
    }

    private static Sample sample(Scene scene, Defect defect, StrategyKind strategy, int mostRuns) {
        Runner runner = new Runner(scene.with(scene.settings()
                .with(Setting.DEFECT, Spelling.of(defect))
                .with(Setting.STRATEGY, Spelling.of(strategy))));
        long runs = 0;
        long faults = 0;
        while (runs < mostRuns && faults < ENOUGH_FAULTS) {
            FaultKind fault = runner.trial(FIRST_SEED + runs++).faultKind();
            faults += fault != null && defect.faults().contains(fault) ? 1 : 0;
        }
        return new Sample(strategy, runs, faults);
    }

    /** The fewest runs among the single strategies, or those of the portfolio. */
    private static double best(List<Sample> samples, boolean portfolio) {
        return samples.stream()
                .filter(sample -> (sample.strategy == StrategyKind.PORTFOLIO) == portfolio)
                .mapToDouble(Sample::runsToFind)
                .min()
                .orElseThrow();
    }
}
