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
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Add up the results of sweep --shard --json.",
            "It refuses seeds that overlap, and results of different graphs or settings."
                    + " A file may hold several results, one a line."
        })
@Usage(example = "merge scripts/results/shard-1.json scripts/results/shard-2.json")
final class MergeCommand implements Action {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file of results, or - for standard input.")
    List<Path> files = List.of();

    @Option(names = "--count", description = "Print only the number of failures.")
    boolean count;

    @Override
    public Result run(Call call) {
        Merge merge = new Merge();
        for (Path file : files) {
            try (Source source = call.session().source(file)) {
                merge.read(source.reader(), source.name());
            }
        }
        List<SweepReport> reports =
                merge.totals().stream().map(MergeCommand::report).toList();
        call.remember(null);
        Result whole = merge.hasRows() ? compare(reports) : reports.get(0);
        return count ? new FailureCounts(whole, reports) : whole;
    }

    private static SweepReport report(SweepResult counts) {
        List<SweepReport.Example> examples = counts.firstSeeds().stream()
                .map(seed -> new SweepReport.Example(
                        seed, null, again(counts.subject().settings(), seed)))
                .toList();
        return new SweepReport(counts, examples, false);
    }

    /** A result holds no path, so the reader has to fill the source in. */
    private static String again(Settings settings, long seed) {
        List<String> words = new ArrayList<>(List.of("dagsh", "dispatch", "SOURCE"));
        words.addAll(settings.asOptions(Settings.DEFAULT));
        words.addAll(List.of("--seed", Long.toString(seed)));
        return Statement.quote(words);
    }

    /** Labels the rows with whatever differs among them. */
    private static Comparison compare(List<SweepReport> reports) {
        Map<String, Function<SweepResult.Subject, String>> columns = new LinkedHashMap<>();
        columns.put("graph", SweepResult.Subject::graphHash);
        for (Setting setting : Setting.values()) {
            columns.put(setting.key(), subject -> subject.settings().text(setting));
        }
        columns.values()
                .removeIf(column -> reports.stream()
                                .map(report -> column.apply(report.counts().subject()))
                                .distinct()
                                .count()
                        == 1);
        List<Comparison.Line> lines = new ArrayList<>();
        for (SweepReport report : reports) {
            SweepResult.Subject subject = report.counts().subject();
            List<Row.Cell> label = new ArrayList<>();
            columns.forEach((heading, column) -> label.add(new Row.Cell(heading, column.apply(subject))));
            lines.add(new Comparison.Line(label, subject.settings(), report));
        }
        return new Comparison(lines);
    }
}
