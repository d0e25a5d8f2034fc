package dev.dagsh.benchmarks.engine;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.measure.Runs;
import dev.dagsh.benchmarks.measure.Scenes;
import dev.dagsh.simulator.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A step on eight ranks beside a step on one, and how long {@code check} takes to name their hang. */
public final class RankCost implements Pair {
    private static final Path HANG =
            Path.of("scripts/repro/eight-rank-hang.dagsh").toAbsolutePath();
    private static final String CURE = "edit L5.dispatch_wait --after L5.dispatch_push";

    /** On one rank. A run of eight is as many steps as eight of those. */
    private static final int SAMPLE_RUNS = 400;

    @Override
    public String name() {
        return "ranks";
    }

    @Override
    public String title() {
        return "280 tasks on each of eight ranks, beside one rank";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        Figure eight = stepTime(bench, 8);
        Figure one = stepTime(bench, 1);
        Finished check = bench.run(bench.dagsh("check", HANG)).expect(1);
        Pair.require(check.out().contains(CURE), "check did not name the cure");

        report.table("Work", "Eight ranks", "One rank", "Figure");
        report.row(Figure.ratio(eight.value(), one.value()).atMost(2), "a step", eight, one);
        report.row(Figure.seconds(check.seconds()).atMost(2), "`check`, whole process", "", "");
    }

    private static Figure stepTime(Bench bench, int ranks) throws IOException {
        Path script = bench.file("ranks-" + ranks + ".dagsh");
        Files.writeString(script, Files.readString(HANG) + CURE + "\nset ranks " + ranks + "\n");
        Runner runner = new Runner(Scenes.load(script));
        int runs = SAMPLE_RUNS / ranks;
        double steps = 0;
        for (int seed = 0; seed < runs; seed++) {
            runner.trial(seed);
            steps += (double) runner.steps() / runs;
        }
        return new Figure(1e9 / Runs.measure(bench, script).perSecond() / steps, " ns");
    }
}
