package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.shell.command.common.Comparison;
import dev.dagsh.shell.command.common.DumpOption;
import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.command.common.Vary;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.ProgressBar;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.FileKind;
import dev.dagsh.shell.session.Output;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.search.sweep.SeedRange;
import dev.dagsh.simulator.search.sweep.Sweep;
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Run many seeds, and count the failures.",
            "Each seed orders the steps differently, and dispatch --seed shows any one run again."
                    + " Several sources give a row each. Ctrl-C prints the counts so far."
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
    DumpOption dump = new DumpOption();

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
        List<Vary.Variant> variants = variants(call);
        dump.check(call);
        Output junitFile = junit == null ? null : call.output(junit, FileKind.OTHER);
        boolean inRows = variants.size() > 1 || vary.isGiven();
        List<SweepReport> reports = new ArrayList<>();
        Comparison rows = Comparison.of(variants, variant -> {
            SweepReport report = sweep(variant, seeds, inRows ? reports.size() : null);
            reports.add(report);
            return report;
        });
        if (junitFile != null) {
            junitFile.writeBesideResult(out -> JUnitXml.write(out, call.sources(), variants, reports));
        }
        Result whole = dump.after(call, inRows ? rows : reports.get(0));
        return count ? new FailureCounts(whole, reports) : jsonl ? new Streamed(whole) : whole;
    }

    private void checkOptions(Call call) {
        if (jsonl && (count || call.json())) {
            throw new BadInputException(
                    "--jsonl and " + (count ? "--count" : "--json") + " cannot share the output; give one");
        }
        Quantities.integer("--jobs", Integer.toString(jobs), 1, MOST_JOBS);
    }

    /** Every source is loaded before the first sweep, so that a bad one is refused at once. */
    private List<Vary.Variant> variants(Call call) {
        List<String> sources = call.sources();
        if (sources.size() <= 1) {
            return vary.variants(sources.isEmpty() ? call : call.open(sources.get(0)));
        }
        List<Vary.Variant> variants = new ArrayList<>();
        for (String source : sources) {
            for (Vary.Variant variant : vary.variants(call.open(source))) {
                Stream<Row.Cell> label =
                        Stream.concat(Stream.of(new Row.Cell("source", source)), variant.label().stream());
                variants.add(new Vary.Variant(label.toList(), variant.call()));
            }
        }
        return variants;
    }

    private SweepReport sweep(Call call, SeedRange seeds, @Nullable Integer row) {
        long limitNanos = extent.timeLimitNanos();
        Scene scene = call.scene();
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
        boolean interrupted = Thread.interrupted();
        if (bar.wasDrawn() && row == null && !call.session().resultsAreValues()) {
            long nanos = bar.elapsedNanos();
            call.console().note(String.format(Locale.ROOT, "%.1f s, %s", nanos / 1e9, pace(counts, nanos)));
        }
        return report(call, scene, counts, interrupted);
    }

    /**
     * Runs the first seed of each kind of fault again, for its story. The very first becomes the last run. Ctrl-C costs
     * only the stories, and never the counts.
     */
    private static SweepReport report(Call call, Scene scene, SweepResult counts, boolean interrupted) {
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
        return new SweepReport(counts, examples, interrupted || cancelled);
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
