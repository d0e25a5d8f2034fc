package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Faults;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.search.sweep.Baseline;
import dev.dagsh.simulator.search.sweep.Count;
import dev.dagsh.simulator.search.sweep.Interval;
import dev.dagsh.simulator.search.sweep.SeedRange;
import dev.dagsh.simulator.search.sweep.SweepJson;
import dev.dagsh.simulator.search.sweep.SweepResult;
import dev.dagsh.simulator.search.sweep.SweepRow;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The counts that {@code sweep} and {@code merge} answer with.
 *
 * @param examples the first run of each kind of fault, in seed order
 * @param baseline null without {@code --baseline}
 */
record SweepReport(
        SweepRow.Counted row, List<Example> examples, boolean interrupted, Baseline.@Nullable Pairing baseline)
        implements SweepLine {
    private static final MathContext PERCENT_DIGITS = new MathContext(3);
    private static final int MOST_RANGES_LISTED = 12;

    /** A failing run. Its fault is null if it was not run again, as with a stored result. */
    record Example(long seed, @Nullable FaultReport fault, String again) {}

    SweepResult counts() {
        return row.counts();
    }

    @Override
    public Long failures() {
        return counts().failures();
    }

    @Override
    public Object json() {
        Map<String, @Nullable Object> fields = SweepJson.fields(row);
        if (baseline != null) {
            fields.put("change", baseline.change());
        }
        return fields;
    }

    /** Failures that the baseline had too are no finding, though their kinds are kept. */
    @Override
    public Verdict verdict() {
        SweepResult counts = counts();
        boolean known = baseline != null
                && (baseline.change() == Baseline.Change.SAME || baseline.change() == Baseline.Change.BETTER);
        Exit exit = counts.failures() > 0 && !known
                ? Exit.FOUND
                : counts.inconclusive().runs() > 0 ? Exit.INCONCLUSIVE : Exit.OK;
        return new Verdict(
                interrupted ? Exit.INTERRUPTED : exit,
                counts.faults().keySet().stream().sorted().toList());
    }

    @Override
    public void text(Text out) {
        SweepResult counts = counts();
        long inconclusive = counts.inconclusive().runs();
        if (counts.failures() > 0) {
            out.add(Style.BAD, "failed: ");
        } else if (inconclusive > 0 || interrupted) {
            out.add(Style.WARNING, interrupted ? "so far: " : "inconclusive: ");
        } else {
            out.add(Style.GOOD, "ok: ");
        }
        out.line(headline(counts) + seeds());
        if (counts.runs() > 0) {
            out.line("  failure rate " + rate(counts) + ", 95% interval " + interval());
        }
        if (baseline != null) {
            SweepResult before = baseline.before();
            out.line("  " + Spelling.of(baseline.change()) + ": the baseline has "
                    + (before == null ? "no such row" : headline(before)));
        }
        out.table(endings());
        if (inconclusive > 0) {
            out.line("  An inconclusive run was still going at the step limit; raise --max-steps.");
        }
        if (counts.failures() == 0 && !interrupted) {
            UnmetNeeds.write(out, counts.subject().settings());
        }
        showExamples(out);
    }

    /** {@code 31 failures in 1,000 runs}. */
    static String headline(SweepResult counts) {
        return Text.count(counts.failures(), "failure") + " in " + Text.count(counts.runs(), "run");
    }

    static List<String> headings(boolean besideBaseline) {
        return besideBaseline
                ? List.of("runs", "failures", "rate", "was", "change", "first seed")
                : List.of("runs", "failures", "rate", "95% interval", "first seed");
    }

    @Override
    public List<Cell> cells() {
        SweepResult counts = counts();
        long inconclusive = counts.inconclusive().runs();
        String undecided = inconclusive == 0 ? "" : " (" + Text.number(inconclusive) + " inconclusive)";
        List<String> values = new ArrayList<>(
                List.of(Text.number(counts.runs()), Text.number(counts.failures()) + undecided, rate(counts)));
        values.addAll(
                baseline == null
                        ? List.of(interval())
                        : List.of(rate(baseline.before()), Spelling.of(baseline.change())));
        values.add(Objects.toString(counts.firstFailingSeed(), "-"));
        List<String> headings = headings(baseline != null);
        return IntStream.range(0, values.size())
                .mapToObj(i -> new Cell(headings.get(i), values.get(i)))
                .toList();
    }

    /** Beside a baseline, only the faults that are news are told. */
    @Override
    public void details(Text out) {
        if (baseline == null || verdict().exit() == Exit.FOUND) {
            showExamples(out);
        }
    }

    private void showExamples(Text out) {
        for (Example example : examples) {
            if (example.fault != null) {
                Faults.write(out.line(), example.fault, example.seed, example.again);
            } else {
                out.again(example.again);
            }
        }
    }

    /** A row for each way in which runs ended, other than plainly ok. */
    private Table endings() {
        SweepResult counts = counts();
        Table table = new Table("", "", "").indented();
        counts.faults().forEach((kind, count) -> addEnding(table, Spelling.of(kind), count));
        if (counts.inconclusive().runs() > 0) {
            addEnding(table, "inconclusive", counts.inconclusive());
        }
        if (counts.allowed() > 0) {
            table.row("allowed faults", Text.number(counts.allowed()), "counted as ok");
        }
        return table;
    }

    private static void addEnding(Table table, String name, Count count) {
        table.row(name, Text.number(count.runs()), "first at seed " + count.firstSeed());
    }

    private String seeds() {
        List<SeedRange> ranges = counts().seeds();
        return ranges.isEmpty() ? "" : " (" + listed("seed", ranges) + ")";
    }

    /** {@code seeds 0-9, 20}. */
    static String listed(String noun, List<SeedRange> ranges) {
        String listed = ranges.stream()
                .limit(MOST_RANGES_LISTED)
                .map(SeedRange::toString)
                .collect(Collectors.joining(", "));
        int more = ranges.size() - MOST_RANGES_LISTED;
        return noun
                + (ranges.size() == 1 && ranges.get(0).count() == 1 ? " " : "s ")
                + listed
                + (more > 0 ? " and " + Text.count(more, "more range") : "");
    }

    private static String rate(@Nullable SweepResult counts) {
        return counts == null || counts.runs() == 0 ? "-" : percent((double) counts.failures() / counts.runs());
    }

    private String interval() {
        Interval interval = counts().rateInterval();
        return percent(interval.low()) + " to " + percent(interval.high());
    }

    private static String percent(double rate) {
        return new BigDecimal(100 * rate, PERCENT_DIGITS).stripTrailingZeros().toPlainString() + "%";
    }
}
