package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.command.common.Comparison;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.Source;
import dev.dagsh.simulator.search.sweep.Merge;
import dev.dagsh.simulator.search.sweep.SeedRange;
import dev.dagsh.simulator.search.sweep.Shards;
import dev.dagsh.simulator.search.sweep.SweepResult;
import dev.dagsh.simulator.search.sweep.SweepRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Add up the results of sweep --shard --json.",
            "It refuses seeds that overlap, and results of different graphs or settings."
                    + " It says which shards are missing. A file may hold several results, one a line."
        })
@Usage(example = "merge scripts/results/shard-1.json scripts/results/shard-2.json")
final class MergeCommand implements Action {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file of results, or - for standard input.")
    List<Path> files = List.of();

    @Option(names = "--count", description = "Print only the number of failures.")
    boolean count;

    @Mixin
    BaselineOption baseline = new BaselineOption();

    @Override
    public Result run(Call call) {
        baseline.read(call);
        Merge merge = new Merge();
        for (Path file : files) {
            try (Source source = call.session().source(file)) {
                merge.read(source.reader(), source.name());
            }
        }
        List<SweepRow> rows = merge.totals();
        List<SweepRow.Counted> counted = rows.stream()
                .filter(SweepRow.Counted.class::isInstance)
                .map(SweepRow.Counted.class::cast)
                .toList();
        counted.stream().flatMap(row -> missing(row).stream()).distinct().forEach(call::warn);
        List<Setting> varied = varied(counted);
        List<SweepLine> lines = new ArrayList<>();
        for (SweepRow row : rows) {
            lines.add(
                    row instanceof SweepRow.Broken broken
                            ? line(call, broken)
                            : line((SweepRow.Counted) row, varied, rows.size()));
        }
        baseline.warnOfScenesLeftOut(call, rows.stream().map(SweepRow::source).toList());
        call.remember(null);
        Result whole = merge.hasRows() || counted.isEmpty() ? compare(rows, lines, varied) : lines.get(0);
        return count ? new FailureCounts(whole, lines) : whole;
    }

    /** A result of the first release does not say which shard it is, so only the gaps between its seeds can be told. */
    private static Optional<String> missing(SweepRow.Counted row) {
        Shards shards = row.shards();
        if (shards != null) {
            return Optional.of(shards.missing())
                    .filter(missing -> !missing.isEmpty())
                    .map(missing -> "missing: " + SweepReport.listed("shard", missing) + " of " + shards.of());
        }
        List<SeedRange> seeds = row.counts().seeds();
        return seeds.size() < 2
                ? Optional.empty()
                : Optional.of("missing: "
                        + SweepReport.listed(
                                "seed",
                                SeedRange.gaps(
                                        seeds,
                                        seeds.get(0).first(),
                                        seeds.get(seeds.size() - 1).end())));
    }

    private SweepLine line(Call call, SweepRow.Broken row) {
        call.console().error(row.error());
        return new BrokenScene(row, baseline.isGiven());
    }

    private SweepLine line(SweepRow.Counted row, List<Setting> varied, int rows) {
        SweepResult counts = row.counts();
        List<SweepReport.Example> examples = counts.firstSeeds().stream()
                .map(seed -> new SweepReport.Example(
                        seed,
                        null,
                        again(
                                Objects.requireNonNullElse(row.source(), "SOURCE"),
                                counts.subject().settings(),
                                seed)))
                .toList();
        return new SweepReport(row, examples, false, baseline.judge(row, varied, rows));
    }

    /** A result holds no path, so the reader has to fill the source or its folder in. */
    private static String again(String source, Settings settings, long seed) {
        List<String> words = new ArrayList<>(List.of("dagsh", "dispatch", source));
        words.addAll(settings.asOptions(Settings.DEFAULT));
        words.addAll(List.of("--seed", Long.toString(seed)));
        return Statement.quote(words);
    }

    /** The settings that tell one source's rows apart. */
    private static List<Setting> varied(List<SweepRow.Counted> rows) {
        return Arrays.stream(Setting.values())
                .filter(setting ->
                        differsWithinASource(rows, subject -> subject.settings().text(setting)))
                .toList();
    }

    private static boolean differsWithinASource(
            List<? extends SweepRow> rows, Function<SweepResult.Subject, String> value) {
        Map<@Nullable String, String> first = new HashMap<>();
        for (SweepRow row : rows) {
            if (row instanceof SweepRow.Counted counted) {
                String here = value.apply(counted.counts().subject());
                if (!first.computeIfAbsent(row.source(), unused -> here).equals(here)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Labels the rows with whatever differs among them. */
    private static Comparison compare(List<SweepRow> rows, List<SweepLine> lines, List<Setting> varied) {
        boolean named = rows.stream().map(SweepRow::source).distinct().count() > 1;
        boolean byGraph = differsWithinASource(rows, SweepResult.Subject::graphHash);
        List<Comparison.Line> labelled = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            SweepResult.Subject subject =
                    rows.get(i) instanceof SweepRow.Counted row ? row.counts().subject() : null;
            List<Row.Cell> label = new ArrayList<>();
            if (named) {
                label.add(new Row.Cell(
                        "source", Objects.requireNonNullElse(rows.get(i).source(), "-")));
            }
            if (byGraph) {
                label.add(new Row.Cell("graph", subject == null ? "-" : subject.graphHash()));
            }
            varied.forEach(setting -> label.add(new Row.Cell(
                    setting.key(), subject == null ? "-" : subject.settings().text(setting))));
            labelled.add(
                    new Comparison.Line(label, subject == null ? Settings.DEFAULT : subject.settings(), lines.get(i)));
        }
        return new Comparison(labelled);
    }
}
