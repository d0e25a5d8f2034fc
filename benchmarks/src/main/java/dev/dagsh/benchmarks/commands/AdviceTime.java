package dev.dagsh.benchmarks.commands;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.simulator.format.capture.LoadedCapture;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.device.Noise;
import dev.dagsh.simulator.scene.device.Stopwatch;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** {@code advise} on a real capture, and the cost of the timed steps that it is made of, beside a seeded step. */
public final class AdviceTime implements Pair {
    private static final Path CAPTURE =
            Path.of("../shared/captures/hardware/decode-layers").toAbsolutePath();

    private static final double MOST_SECONDS = 15;

    @Override
    public String name() {
        return "advise";
    }

    @Override
    public String title() {
        return "advice on decode-layers, and a timed step beside a seeded one";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        if (!Files.isDirectory(CAPTURE)) {
            report.paragraph("Skipped: it needs the capture decode-layers beside the checkout.");
            return;
        }
        List<Finished> runs = bench.medians(
                3,
                List.of(
                        bench.dagsh("advise", CAPTURE, "--jobs", 2, "--json"),
                        bench.dagsh("analyze", CAPTURE, "--json")));
        Finished advise = runs.get(0);
        Pair.require(
                gainUs(advise, "up_proj") > 3 * gainUs(advise, "online_softmax"),
                "up_proj is not ranked well above online_softmax");
        report.table("Work", "Measured", "Beside", "Figure");
        report.row(
                advise.time().atMost(MOST_SECONDS),
                "advise on two threads, whole process",
                advise.json().get("tried").asInt() + " changes",
                "analyze, " + runs.get(1).time());
        compareSteps(bench, report);
    }

    private static double gainUs(Finished advise, String kernel) {
        return advise.json().get("advice").elements().stream()
                .filter(line -> line.get("change").asString().equals("edit " + kernel + " --duration 0.8x"))
                .mapToDouble(line -> line.get("gainUs").asDouble())
                .sum();
    }

    private static void compareSteps(Bench bench, Report report) {
        LoadedCapture capture = LoadedCapture.read(CAPTURE);
        GraphScene scene = new GraphScene(capture.graph(), capture.settings());
        Runner runner = new Runner(scene);
        Stopwatch stopwatch = new Stopwatch(scene.plan(), scene.settings());
        long timedSteps = runner.timed().steps();
        Figure seeded = stepTime(bench, seed -> {
            runner.trial(seed);
            return runner.steps();
        });
        Figure bare = stepTime(bench, seed -> {
            Pair.require(stopwatch.spanUs(new Noise(seed, true, true)).isPresent(), "a timed run failed");
            return timedSteps;
        });
        Figure watched = stepTime(bench, unused -> runner.timed().steps());
        report.row(Figure.ratio(bare.value(), seeded.value()), "a timed step of advise", bare, "seeded, " + seeded);
        report.row(Figure.ratio(watched.value(), seeded.value()), "a timed step of dispatch", watched, "");
    }

    /** The least of a few rounds, by this thread's own time. A run returns its steps. */
    private static Figure stepTime(Bench bench, LongUnaryOperator run) {
        double least = Double.MAX_VALUE;
        for (int round = 0; round < bench.size(5, 1); round++) {
            long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            long steps = LongStream.range(0, bench.size(200, 5)).map(run).sum();
            least = Math.min(
                    least, (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / (double) steps);
        }
        return new Figure(least, " ns");
    }
}
