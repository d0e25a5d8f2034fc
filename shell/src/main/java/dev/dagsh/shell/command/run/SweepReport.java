package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.render.Faults;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.search.sweep.Count;
import dev.dagsh.simulator.search.sweep.Interval;
import dev.dagsh.simulator.search.sweep.SeedRange;
import dev.dagsh.simulator.search.sweep.SweepJson;
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The counts that {@code sweep} and {@code merge} answer with.
 *
 * @param examples the first run of each kind of fault, in seed order
 */
record SweepReport(SweepResult counts, List<Example> examples, boolean interrupted) implements Row {
    private static final MathContext PERCENT_DIGITS = new MathContext(3);
    private static final int MOST_RANGES_LISTED = 4;

    /** A failing run. Its fault is null if it was not run again, as with a stored result. */
    record Example(long seed, @Nullable FaultReport fault, String again) {}

    @Override
    public Object json() {
        return SweepJson.fields(counts);
    }

    @Override
    public Verdict verdict() {
        Verdict ofRuns = counts.failures() > 0
                ? Verdict.faults(counts.faults().keySet())
                : counts.inconclusive().runs() > 0 ? Verdict.INCONCLUSIVE : Verdict.OK;
        return interrupted ? ofRuns.and(Verdict.INTERRUPTED) : ofRuns;
    }

    @Override
    public void text(Text out) {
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
            out.line("  failure rate " + rate() + ", 95% interval " + interval());
        }
        out.table(endings());
        if (inconclusive > 0) {
            out.line("  An inconclusive run was still going at the step limit; raise --max-steps.");
        }
        details(out);
    }

    /** {@code 31 failures in 1,000 runs}. */
    static String headline(SweepResult counts) {
        return Text.count(counts.failures(), "failure") + " in " + Text.count(counts.runs(), "run");
    }

    @Override
    public List<Cell> cells() {
        Long first = counts.firstFailingSeed();
        long inconclusive = counts.inconclusive().runs();
        String undecided = inconclusive == 0 ? "" : " (" + Text.number(inconclusive) + " inconclusive)";
        return List.of(
                new Cell("runs", Text.number(counts.runs())),
                new Cell("failures", Text.number(counts.failures()) + undecided),
                new Cell("rate", counts.runs() == 0 ? "-" : rate()),
                new Cell("95% interval", interval()),
                new Cell("first seed", first == null ? "-" : first.toString()));
    }

    @Override
    public void details(Text out) {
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
        List<SeedRange> ranges = counts.seeds();
        if (ranges.isEmpty()) {
            return "";
        }
        String listed = ranges.stream()
                .limit(MOST_RANGES_LISTED)
                .map(SeedRange::toString)
                .collect(Collectors.joining(", "));
        int more = ranges.size() - MOST_RANGES_LISTED;
        return (counts.runs() == 1 ? " (seed " : " (seeds ") + listed
                + (more > 0 ? " and " + Text.count(more, "more range") : "") + ")";
    }

    private String rate() {
        return percent((double) counts.failures() / counts.runs());
    }

    private String interval() {
        Interval interval = counts.rateInterval();
        return percent(interval.low()) + " to " + percent(interval.high());
    }

    private static String percent(double rate) {
        return new BigDecimal(100 * rate, PERCENT_DIGITS).stripTrailingZeros().toPlainString() + "%";
    }
}
