package dev.dagsh.benchmarks.commands;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.runtime.input.Spelling;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** {@code size} of a script of 100,000 tasks, beside {@code dispatch} of it with the sizes that it gives. */
public final class SizeTime implements Pair {
    private static final int CHAINS = 64;
    private static final int TASKS_A_SCOPE = 20;

    private enum Allocations {
        /** Three sizes in turn, as the layers of a model have. */
        REGULAR,
        /** Up to 16 MiB each, so that the search has thousands of heap sizes to try. */
        RANDOM
    }

    @Override
    public String name() {
        return "size";
    }

    @Override
    public String title() {
        return "sizing a large graph, whole process";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        int tasks = bench.size(100_000, 1_000);
        report.table("Runtime", "Allocations", "size", "dispatch", "Figure");
        for (Allocations allocations : Allocations.values()) {
            Path script = writeScript(bench, tasks, allocations);
            for (String runtime : List.of("tmr", "hbg")) {
                List<String> size = command(bench, "size", script, runtime, List.of("--heap", "4TiB"));
                List<String> dispatch =
                        command(bench, "dispatch", script, runtime, leastSizes(bench.run(size), runtime));
                List<Finished> runs = bench.medians(3, List.of(size, dispatch));
                report.row(
                        Figure.ratio(runs.get(0).seconds(), runs.get(1).seconds())
                                .atMost(3),
                        runtime,
                        Spelling.of(allocations),
                        runs.get(0).time(),
                        runs.get(1).time());
            }
        }
    }

    private static List<String> command(Bench bench, String name, Path script, String runtime, List<String> options)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(bench.dagsh(name, script, "--runtime", runtime, "--hbg-window", 1 << 17));
        words.addAll(options);
        return words;
    }

    /** The first of the lines of options that it prints. */
    private static List<String> leastSizes(Finished size, String runtime) {
        String options = size.expect(0)
                .out()
                .split("in dagsh: ", -1)[1]
                .lines()
                .findFirst()
                .orElseThrow();
        Pair.require(options.contains("--heap"), "size gave no heap for " + runtime);
        return List.of(options.split(" ", -1));
    }

    /** Each task allocates a tensor, and updates one of 64 others. */
    private static Path writeScript(Bench bench, int tasks, Allocations allocations) throws IOException {
        Path script = bench.file("sized.dagsh");
        Random random = new Random(0);
        try (Writer out = Files.newBufferedWriter(script)) {
            for (int chain = 0; chain < CHAINS; chain++) {
                out.write("tensor X" + chain + " --shape 16x16\n");
            }
            for (int task = 0; task < tasks; task++) {
                int kib = allocations == Allocations.REGULAR ? 64 << (task % 3) : 1 + random.nextInt(16_384);
                out.write(task % TASKS_A_SCOPE == 0 ? "scope begin\n" : "");
                out.write("task T" + task + " --inout X" + task % CHAINS + " --alloc A" + task + ":" + kib + "x256\n");
                out.write((task + 1) % TASKS_A_SCOPE == 0 ? "scope end\n" : "");
            }
        }
        return script;
    }
}
