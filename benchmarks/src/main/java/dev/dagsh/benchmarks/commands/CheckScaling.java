package dev.dagsh.benchmarks.commands;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Finished;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.format.export.DepsWriter;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** {@code check} of a capture of 100,000 tasks, beside one of a tenth as many. */
public final class CheckScaling implements Pair {
    private enum Form {
        /** Each task updates the whole buffer. */
        CHAIN,
        /** One task writes the buffer, all but one of the others read it, and the last writes it after them all. */
        FAN,
        /** The first half of the tasks write a row each, and the second half read one each. */
        SLICES
    }

    @Override
    public String name() {
        return "check";
    }

    @Override
    public String title() {
        return "races in a large capture, whole process";
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        int few = bench.size(10_000, 100);
        int many = 10 * few;
        report.table("Capture", "Measure", Figure.count(few) + " tasks", Figure.count(many) + " tasks");
        for (Form form : Form.values()) {
            Finished shorter = check(bench, form, few);
            Finished longer = check(bench, form, many);
            report.row(longer.time().atMost(10), Spelling.of(form), "time", shorter.time());
            report.row(Figure.ratio(longer.seconds(), shorter.seconds()).atMost(15), "", "growth", "");
            report.row(longer.peakMemory().atMost(2), "", "peak memory", shorter.peakMemory());
        }
    }

    private static Finished check(Bench bench, Form form, int tasks) throws IOException, InterruptedException {
        Path capture = bench.file("deps.json");
        try (Writer out = Files.newBufferedWriter(capture)) {
            DepsWriter.write(out, Plan.of(build(form, tasks).build(), Settings.DEFAULT), Settings.DEFAULT.runtime());
        }
        Finished run = bench.run(bench.dagsh("check", capture, "--json")).expect(1);
        JsonValue result = run.json();
        Pair.require(
                result.get("tasks").asInt() == tasks
                        && result.get("hazardPairs").asLong() == 1,
                "check did not find just the one race in the " + Spelling.of(form));
        return run;
    }

    /** The last two tasks write a second buffer in no order: one race, which the check has to find. */
    private static GraphBuilder build(Form form, int allTasks) {
        int tasks = allTasks - 2;
        GraphBuilder graph = new GraphBuilder();
        graph.declare(Tensor.parse("X:" + tasks + "x64:f32"));
        for (int i = 0; i < tasks; i++) {
            graph.submit(task(graph, form, i, tasks).build());
        }
        Tensor raced = graph.declare(Tensor.parse("Y:64:f32"));
        graph.submit(Task.builder("first")
                .argument(Tag.OUTPUT_EXISTING, raced.whole())
                .build());
        graph.submit(Task.builder("second")
                .argument(Tag.OUTPUT_EXISTING, raced.whole())
                .build());
        return graph;
    }

    private static TaskBuilder task(GraphBuilder graph, Form form, int i, int tasks) {
        TaskBuilder task = Task.builder("T" + i);
        return switch (form) {
            case CHAIN -> task.argument(Tag.INOUT, graph.view("X"));
            case FAN -> {
                if (i == tasks - 1) {
                    task.after(IntStream.range(1, i)
                            .mapToObj(reader -> "T" + reader)
                            .toList());
                }
                yield task.argument(i == 0 || i == tasks - 1 ? Tag.INOUT : Tag.INPUT, graph.view("X"));
            }
            case SLICES -> {
                int row = i % (tasks / 2);
                yield task.argument(
                        i == row ? Tag.OUTPUT_EXISTING : Tag.INPUT, graph.view("X[" + row + ":" + (row + 1) + ", :]"));
            }
        };
    }
}
