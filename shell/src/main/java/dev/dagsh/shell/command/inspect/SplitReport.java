package dev.dagsh.shell.command.inspect;

import dev.dagsh.kernel.KernelReport;
import dev.dagsh.kernel.Outcome;
import dev.dagsh.kernel.decide.Reason;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The result of {@code split}.
 *
 * @param skipped for each file that could not be read, where and why
 * @param compared whether there was an older version to find cache hits in
 */
record SplitReport(List<KernelReport> kernels, List<String> skipped, boolean compared) implements Result {
    private static final int MOST_ROWS = 20;
    private static final int MOST_NAMED = 6;

    record Entries(List<SplitEntry> kernels, List<String> skipped) {}

    @Override
    public Object json() {
        return new Entries(kernels.stream().map(SplitEntry::of).toList(), skipped);
    }

    @Override
    public Verdict verdict() {
        return kernels.stream().map(KernelReport::foremost).anyMatch(SplitReport::isWrong) ? Verdict.FOUND : Verdict.OK;
    }

    @Override
    public void text(Text out) {
        boolean severalFiles =
                kernels.stream().map(KernelReport::file).distinct().count() > 1;
        for (int i = 0; i < kernels.size(); i++) {
            if (i > 0) {
                out.line();
            }
            KernelReport kernel = kernels.get(i);
            if (severalFiles) {
                out.add(Style.FAINT, kernel.file() + ":" + kernel.line() + ": ");
            }
            write(kernel, out);
        }
        if (severalFiles) {
            writeTotals(out.line());
        }
        writeSkipped(skipped, out);
    }

    static void writeSkipped(List<String> skipped, Text out) {
        skipped.forEach(cause -> out.add(Style.WARNING, "skipped ").line(cause));
    }

    private void write(KernelReport kernel, Text out) {
        SplitEntry entry = SplitEntry.of(kernel);
        Outcome outcome = kernel.foremost();
        out.add(Style.STRONG, kernel.name() + ": ");
        out.add(entry.decision().equals("split") ? Style.GOOD : Style.WARNING, entry.decision());
        if (entry.reason() != null) {
            out.add(" (" + Spelling.of(entry.reason()) + ")");
        }
        if (!kernel.depends() && outcome.reason() != Reason.UNSUPPORTED) {
            out.add(", " + Text.count(outcome.constructs(), "construct"));
            out.add(compared ? ", " + Text.number(outcome.constructs() - outcome.cacheHits()) + " to recompile" : "");
        }
        out.line();
        if (!entry.cases().isEmpty()) {
            writeCases(kernel.cases(), out);
        }
        out.add("  ").line(isWrong(outcome) ? Style.BAD : Style.PLAIN, entry.detail());
        if (outcome.splits()) {
            writeConstructs(outcome.launches(), kernel.file(), out);
        }
        Excerpts.write(outcome.excerpts(), out);
        note(
                "assumes distinct",
                entry.assumesDistinct().stream()
                        .map(pair -> String.join(" and ", pair))
                        .toList(),
                out);
        note(
                "assumes no print or assert in",
                kernel.cases().stream()
                        .flatMap(each -> each.unseen().stream())
                        .distinct()
                        .toList(),
                out);
        if (outcome.exactDisagrees()) {
            String other = outcome.splits()
                    ? "keeps it whole, as this split may be wrong"
                    : "splits it, so this is a false fallback";
            out.add(Style.STRONG, "  note: ").line("--guard exact " + other);
        }
    }

    /** A row for each result, with the settings that all its cases share. */
    private static void writeCases(List<Outcome> cases, Text out) {
        Table table = new Table("decision", "constructs", "cases", "when").indented();
        Map<List<String>, List<Outcome>> alike = cases.stream()
                .collect(Collectors.groupingBy(
                        outcome ->
                                List.of(SplitEntry.Case.of(outcome).summary(), Integer.toString(outcome.constructs())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        alike.values().stream().limit(MOST_ROWS).forEach(group -> {
            Outcome first = group.get(0);
            table.row(SplitEntry.Case.of(first).summary(), first.constructs(), group.size(), when(group, cases));
        });
        out.table(table);
        more(alike.size(), out);
    }

    private static String when(List<Outcome> group, List<Outcome> all) {
        if (group.size() == all.size()) {
            return "always";
        }
        Map<String, Boolean> shared = new LinkedHashMap<>(group.get(0).settings());
        group.forEach(outcome -> shared.entrySet().retainAll(outcome.settings().entrySet()));
        long matching = all.stream()
                .filter(outcome -> outcome.settings().entrySet().containsAll(shared.entrySet()))
                .count();
        return matching == group.size()
                ? Outcome.condition(shared)
                : "for example, " + group.get(0).condition();
    }

    /** Of many constructs, it lists those to recompile first. */
    private void writeConstructs(List<Outcome.Launch> launches, String home, Text out) {
        Table table = new Table(cells("construct", "line", "copies", "cache", "code")).indented();
        IntStream.range(0, launches.size())
                .boxed()
                .sorted(Comparator.comparing(number -> launches.get(number).cached()))
                .limit(MOST_ROWS)
                .sorted()
                .forEach(number -> {
                    Outcome.Launch launch = launches.get(number);
                    String code = launch.code() + (launch.file().equals(home) ? "" : "  # in " + launch.file());
                    table.row(this.<Object>cells(
                            number, launch.line(), launch.copied(), launch.cached() ? "hit" : "miss", code));
                });
        out.table(table);
        more(launches.size(), out);
    }

    private <T> List<T> cells(T number, T line, T copies, T cache, T code) {
        return compared ? List.of(number, line, copies, cache, code) : List.of(number, line, copies, code);
    }

    private void writeTotals(Text out) {
        Map<String, Long> totals = kernels.stream()
                .collect(Collectors.groupingBy(
                        kernel -> SplitEntry.of(kernel).summary(), TreeMap::new, Collectors.counting()));
        Table table = new Table("decision", "kernels");
        totals.forEach((summary, count) -> table.row(summary, count));
        out.table(table.row("all", kernels.size()));
    }

    private static void more(int rows, Text out) {
        if (rows > MOST_ROWS) {
            out.line(Style.FAINT, "  and " + Text.number(rows - MOST_ROWS) + " more");
        }
    }

    private static void note(String lead, List<String> items, Text out) {
        if (!items.isEmpty()) {
            String rest = items.size() > MOST_NAMED ? "; and " + Text.number(items.size() - MOST_NAMED) + " more" : "";
            out.add(Style.FAINT, "  " + lead + ": ")
                    .line(items.stream().limit(MOST_NAMED).collect(Collectors.joining("; ")) + rest);
        }
    }

    private static boolean isWrong(Outcome outcome) {
        return Boolean.FALSE.equals(outcome.verified());
    }
}
