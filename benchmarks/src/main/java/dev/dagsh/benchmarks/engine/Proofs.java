package dev.dagsh.benchmarks.engine;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.measure.Scenes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Long searches of graphs, on one thread and on two, as whole processes. */
public final class Proofs implements Pair {
    private static final Path CLUSTER_CLAIM = Scenes.shipped("small/cluster-claim-unchecked");
    private static final Path LONG_PROOF = Scenes.shipped("small/cohort-half-gated");
    /** With fewer, the drift of a shared machine decides the verdict. */
    private static final int ROUNDS = 9;

    @Override
    public String name() {
        return "explore";
    }

    @Override
    public String title() {
        return "proving a graph on one thread and on two, whole process";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        if (Runtime.getRuntime().availableProcessors() < 2) {
            report.paragraph("Skipped: it needs two cores.");
            return;
        }
        report.table("Scene", "States", "States a second", "Peak memory", "--jobs 1", "--jobs 2", "Speed-up");
        boolean isFull = bench.size(1, 0) == 1;
        compare(bench, report, isFull ? CLUSTER_CLAIM : Scenes.ERASE_RACE, false);
        compare(bench, report, isFull ? LONG_PROOF : Scenes.COHORT, true);
    }

    private static void compare(Bench bench, Report report, Path scene, boolean isJudged)
            throws IOException, InterruptedException {
        List<Finished> runs = bench.medians(
                ROUNDS,
                List.of(
                        bench.dagsh("explore", scene, "--jobs", 1, "--json"),
                        bench.dagsh("explore", scene, "--jobs", 2, "--json")));
        Finished one = runs.get(0);
        Finished two = runs.get(1);
        Pair.require(one.out().equals(two.out()), "the result depends on --jobs");
        long states = two.json().get("states").asLong();
        Object[] cells = {
            scene.getFileName(),
            Figure.count(states),
            Figure.rounded(states / two.seconds()),
            two.peakMemory(),
            one.time(),
            two.time()
        };
        Figure speedUp = Figure.ratio(one.seconds(), two.seconds());
        if (isJudged) {
            report.row(speedUp.atLeast(1.6), cells);
        } else {
            report.row(speedUp, cells);
        }
    }
}
