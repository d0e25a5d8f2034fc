package dev.dagsh.benchmarks.engine;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.measure.Scenes;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** One sweep on two threads and on one, as whole processes. */
public final class Jobs implements Pair {
    @Override
    public String name() {
        return "jobs";
    }

    @Override
    public String title() {
        return "a sweep of the sync-start scene on two threads, whole process";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        if (Runtime.getRuntime().availableProcessors() < 2) {
            report.paragraph("Skipped: it needs two cores.");
            return;
        }
        String countOfOne = bench.run(failingSweep(bench, 1)).expect(1).out();
        String countOfTwo = bench.run(failingSweep(bench, 2)).expect(1).out();
        Pair.require(countOfOne.equals(countOfTwo), "the count of failures depends on --jobs");

        int runs = bench.size(300_000, 1_000);
        List<String> onOneThread = sweep(bench, runs, 1);
        List<Finished> sweeps = bench.medians(1, List.of(sweep(bench, runs, 2), onOneThread, asTwoShards(onOneThread)));
        Finished two = sweeps.get(0);
        Finished one = sweeps.get(1);
        Finished shards = sweeps.get(2);
        Pair.require(one.out().equals(two.out()), "the result depends on --jobs");
        report.table(Figure.count(runs) + " runs", "Time", "--jobs 1", "Speed-up");
        report.row(Figure.ratio(one.seconds(), two.seconds()).atLeast(1.7), "--jobs 2", two.time(), one.time());
        report.row(Figure.ratio(one.seconds(), shards.seconds()), "two processes", shards.time(), one.time());
    }

    /** Both halves of a sweep at once, in processes that share nothing but the machine. */
    private static List<String> asTwoShards(List<String> sweep) {
        String halves = "\"$@\" --shard 1/2 & \"$@\" --shard 2/2 && wait $!";
        return Stream.concat(Stream.of("sh", "-c", halves, "sh"), sweep.stream())
                .toList();
    }

    private static List<String> sweep(Bench bench, int runs, int jobs) throws IOException, InterruptedException {
        return bench.dagsh("sweep", Scenes.SYNC_START, "--runs", runs, "--jobs", jobs, "--json");
    }

    private static List<String> failingSweep(Bench bench, int jobs) throws IOException, InterruptedException {
        return bench.dagsh(
                "sweep",
                Scenes.SYNC_START,
                "--defect=wait-list-uninitialized",
                "--memory=recycled",
                "--runs=1000",
                "--jobs=" + jobs,
                "--json");
    }
}
