package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.shell.command.common.Comparison;
import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.command.common.Vary;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.ProgressBar;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.Failures;
import dev.dagsh.shell.session.FileKind;
import dev.dagsh.shell.session.Output;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.search.sweep.SeedRange;
import dev.dagsh.simulator.search.sweep.Sweep;
import dev.dagsh.simulator.search.sweep.SweepResult;
import dev.dagsh.simulator.search.sweep.SweepRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Run many seeds, and count the failures.",
            "Each seed orders the steps differently, and dispatch --seed shows any one run again."
                    + " Several sources give a row each, and so do the scripts in a folder. Ctrl-C prints the counts so far."
        })
@Usage(
        sources = Sources.MANY,
        example = {
            "set runtime host",
            "tensor K --shape 16",
            "scope begin; task A --out K; task B --out K; scope end; task C --in K",
            "sweep --runs 500 --vary defect=none,erase-unconditional"
        })
final class SweepCommand implements Action {
    private static final int MOST_JOBS = 4096;

    @Mixin
    SweepExtent extent = new SweepExtent();

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many threads to use. It never changes the result. Default: all cores.")
    int jobs = Math.min(MOST_JOBS, Runtime.getRuntime().availableProcessors());

    @Option(names = "--stop-on-fault", description = "Count up to the lowest failing seed.")
    boolean stopOnFault;

    @Option(names = "--count", description = "Print only the number of failures.")
    boolean count;

    @Option(names = "--jsonl", description = "Print each run's dispatch result as a line of JSON, in seed order.")
    boolean jsonl;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the result as JUnit XML.")
    @Nullable
    Path junit;

    @Mixin
    Vary vary = new Vary();

    @Mixin
    SweepDumps dump = new SweepDumps();

    @Mixin
    BaselineOption baseline = new BaselineOption();

    /** The runs have been printed already, so the counts are left to JavaScript and the exit status. */
    private record Streamed(Result whole) implements Result {
        @Override
        public void text(Text out) {}

        @Override
        public Object json() {
            return whole.json();
        }

        @Override
        public @Nullable Verdict verdict() {
            return whole.verdict();
        }
    }

    @Override
    public Result run(Call call) {
        checkOptions(call);
        SeedRange seeds = extent.seeds();
        baseline.read(call);
        boolean many = SweepScene.areMany(call);
        List<SweepScene> scenes = SweepScene.open(call, vary, many);
        dump.check(call, many && call.sources().size() == 1);
        Output junitFile = junit == null ? null : call.output(junit, FileKind.OTHER);
        boolean inRows = many || vary.isGiven();

        List<SweepLine> lines = new ArrayList<>();
        Comparison rows = Comparison.of(
                scenes.stream()
                        .map(scene -> many ? scene.withSource() : scene.variant())
                        .toList(),
                variant -> {
                    SweepScene scene = scenes.get(lines.size());
                    Supplier<SweepLine> work = () -> sweep(scene, seeds, inRows ? lines.size() : null, scenes.size());
                    lines.add(many ? orBroken(scene, work) : work.get());
                    return lines.get(lines.size() - 1);
                });

        baseline.warnOfScenesLeftOut(
                call, scenes.stream().map(SweepScene::source).toList());
        if (junitFile != null) {
            junitFile.writeBesideResult(out -> JUnitXml.write(out, scenes, lines));
        }
        Result whole = inRows ? rows : lines.get(0);
        return count ? new FailureCounts(whole, lines) : jsonl ? new Streamed(whole) : whole;
    }

    private void checkOptions(Call call) {
        if (jsonl && (count || call.json())) {
            throw new BadInputException(
                    "--jsonl and " + (count ? "--count" : "--json") + " cannot share the output; give one");
        }
        Quantities.integer("--jobs", Integer.toString(jobs), 1, MOST_JOBS);
        extent.timeLimitNanos();
    }

    private SweepLine orBroken(SweepScene scene, Supplier<SweepLine> work) {
        String error = scene.error();
        if (error == null) {
            try {
                return work.get();
            } catch (RuntimeException | VirtualMachineError failure) {
                error = Failures.inOneLine(failure);
            }
        }
        error = error.startsWith(scene.title()) ? error : scene.title() + ": " + error;
        scene.variant().call().console().error(error);
        return new BrokenScene(new SweepRow.Broken(scene.source(), error), baseline.isGiven());
    }

    /** @param row null for a result that stands alone */
    private SweepReport sweep(SweepScene what, SeedRange seeds, @Nullable Integer row, int rows) {
        Call call = what.variant().call();
        Scene scene = call.scene();
        SweepResult counts = count(call, scene, seeds, row);
        boolean interrupted = Thread.interrupted();
        List<SweepReport.Example> examples = examples(call, scene, counts);
        interrupted |= examples.stream().anyMatch(example -> example.fault() == null);
        LastRun firstFailure = call.session().workspace().lastRun();
        if (firstFailure != null) {
            dump.keep(call, what, firstFailure);
        }
        SweepRow.Counted named = new SweepRow.Counted(what.source(), counts, extent.shards(), Map.of());
        SweepRow.Counted stored = row != null ? named : new SweepRow.Counted(null, counts, named.shards(), Map.of());
        return new SweepReport(stored, examples, interrupted, baseline.judge(named, vary.settings(), rows));
    }

    private SweepResult count(Call call, Scene scene, SeedRange seeds, @Nullable Integer row) {
        long limitNanos = extent.timeLimitNanos();
        Sweep sweep = new Sweep(scene, seeds).jobs(jobs).within(limitNanos).stopOnFault(stopOnFault);
        if (jsonl) {
            sweep.onRuns(runs -> printLines(call, runs, row));
        }
        ProgressBar bar = new ProgressBar(call.console().err());
        if (!jsonl || !call.console().out().terminal()) {
            sweep.onProgress(soFar -> bar.show(
                    Math.max((double) soFar.runs() / seeds.count(), (double) bar.elapsedNanos() / limitNanos),
                    () -> SweepReport.headline(soFar) + ", " + pace(soFar, bar.elapsedNanos())));
        }
        SweepResult counts;
        try (bar) {
            counts = sweep.run();
        }
        if (bar.wasDrawn() && row == null && !call.session().resultsAreValues()) {
            long nanos = bar.elapsedNanos();
            call.console().note(String.format(Locale.ROOT, "%.1f s, %s", nanos / 1e9, pace(counts, nanos)));
        }
        return counts;
    }

    /**
     * Runs the first seed of each kind of fault again, for its story. The very first becomes the last run. Ctrl-C costs
     * only the stories, and never the counts.
     */
    private static List<SweepReport.Example> examples(Call call, Scene scene, SweepResult counts) {
        List<SweepReport.Example> examples = new ArrayList<>();
        boolean cancelled = false;
        call.remember(null);
        for (long seed : counts.firstSeeds()) {
            String again = call.again("dispatch", "--seed", Long.toString(seed));
            RunResult run = null;
            try {
                run = cancelled ? null : new Runner(scene).seeded(seed);
            } catch (CancellationException e) {
                cancelled = true;
                Thread.interrupted();
            }
            if (run != null && examples.isEmpty()) {
                call.remember(new LastRun(scene, run, again));
            }
            examples.add(new SweepReport.Example(seed, run == null ? null : run.fault(), again));
        }
        return examples;
    }

    private static void printLines(Call call, List<RunResult> runs, @Nullable Integer row) {
        StringBuilder lines = new StringBuilder();
        for (RunResult run : runs) {
            Map<String, @Nullable Object> line =
                    Json.fields(RunReport.of(run, "").json());
            if (row != null) {
                line.put("row", row);
            }
            lines.append(Json.of(line)).append('\n');
        }
        call.console().out().printData(lines.toString());
    }

    private static String pace(SweepResult counts, long nanos) {
        return Text.number(Math.round(counts.runs() * 1e9 / nanos)) + " runs/s";
    }
}
