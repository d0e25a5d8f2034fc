package dev.dagsh.benchmarks.commands;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.RuntimeKind;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code dispatch} of a script of a million tasks, beside one of a tenth as many. */
public final class DispatchScaling implements Pair {
    private static final int CHAINS = 64;
    /** Well within tmr's window, so that its slots are reused. */
    private static final int TASKS_A_SCOPE = 1_000;

    @Override
    public String name() {
        return "dispatch";
    }

    @Override
    public String title() {
        return "ten times the tasks, whole process";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        int few = bench.size(100_000, 1_000);
        int many = 10 * few;
        Path small = writeScript(bench, few);
        Path large = writeScript(bench, many);
        report.table("Runtime", Figure.count(many) + " tasks", Figure.count(few) + " tasks", "Figure");
        for (RuntimeKind kind : RuntimeKind.values()) {
            String runtime = Spelling.of(kind);
            Finished shorter = dispatch(bench, small, runtime, few);
            Finished longer = dispatch(bench, large, runtime, many);
            report.row(
                    Figure.ratio(longer.seconds(), shorter.seconds()).atMost(15),
                    runtime,
                    longer.time(),
                    shorter.time());
            report.row(longer.peakMemory().atMost(4), runtime + ", peak memory", "", shorter.peakMemory());
        }
    }

    private static Finished dispatch(Bench bench, Path script, String runtime, int tasks)
            throws IOException, InterruptedException {
        Finished run = bench.run(bench.dagsh("dispatch", script, "--runtime", runtime, "--json"));
        int completed = run.expect(0).json().get("tasks").get("completed").asInt();
        Pair.require(completed == tasks, runtime + " completed " + completed + " of " + tasks + " tasks");
        return run;
    }

    /** Each task reads the weights that all share, and updates its own chain's tensor. */
    private static Path writeScript(Bench bench, int tasks) throws IOException {
        Path script = bench.file(tasks + ".dagsh");
        try (Writer out = Files.newBufferedWriter(script)) {
            out.write("tensor W --shape 16x16\n");
            for (int chain = 0; chain < CHAINS; chain++) {
                out.write("tensor X" + chain + " --shape 16x16\n");
            }
            for (int first = 0; first < tasks; first += TASKS_A_SCOPE) {
                out.write("scope begin\n");
                for (int task = first; task < first + TASKS_A_SCOPE; task++) {
                    out.write("task T" + task + " --in W --inout X" + task % CHAINS + "\n");
                }
                out.write("scope end\n");
            }
        }
        return script;
    }
}
