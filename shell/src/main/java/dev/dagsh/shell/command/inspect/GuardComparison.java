package dev.dagsh.shell.command.inspect;

import dev.dagsh.kernel.KernelReport;
import dev.dagsh.kernel.Outcome;
import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The result of {@code split --vary guard=A,B}: the kernels whose decision differs. */
record GuardComparison(Map<Guard, SplitReport> reports) implements Result {
    record Difference(String name, String file, Map<Guard, String> decisions, Map<Guard, SplitEntry> guards) {}

    record Differences(List<Difference> kernels, int compared, List<String> skipped) {}

    @Override
    public Object json() {
        List<Difference> differences = new ArrayList<>();
        for (int number : differing()) {
            Map<Guard, String> decisions = new LinkedHashMap<>();
            Map<Guard, SplitEntry> entries = new LinkedHashMap<>();
            reports.forEach((guard, report) ->
                    entries.put(guard, SplitEntry.of(report.kernels().get(number))));
            entries.forEach((guard, entry) -> decisions.put(guard, entry.decision()));
            KernelReport kernel = first().kernels().get(number);
            differences.add(new Difference(kernel.name(), kernel.file(), decisions, entries));
        }
        return new Differences(differences, first().kernels().size(), first().skipped());
    }

    @Override
    public Verdict verdict() {
        return reports.values().stream().anyMatch(report -> report.verdict().equals(Verdict.FOUND))
                ? Verdict.FOUND
                : Verdict.OK;
    }

    @Override
    public void text(Text out) {
        List<Integer> differing = differing();
        List<String> headings = new ArrayList<>(List.of("kernel", "file"));
        reports.keySet().forEach(guard -> headings.add(Spelling.of(guard)));
        Table table = new Table(headings);
        for (int number : differing) {
            KernelReport kernel = first().kernels().get(number);
            List<String> row = new ArrayList<>(List.of(kernel.name(), kernel.file() + ":" + kernel.line()));
            reports.values().forEach(report -> row.add(summary(report.kernels().get(number))));
            table.row(row);
        }
        if (!differing.isEmpty()) {
            out.table(table);
        }
        out.line("the decision differs for " + Text.number(differing.size()) + " of "
                + Text.count(first().kernels().size(), "kernel"));
        long unsupported = IntStream.range(0, first().kernels().size())
                .filter(number -> reports.values().stream()
                        .anyMatch(report -> !report.kernels().get(number).isAnalysed()))
                .count();
        if (unsupported > 0) {
            out.line(Text.count(unsupported, "kernel") + " could not be compared; split without --vary says why");
        }
        SplitReport.writeSkipped(first().skipped(), out);
    }

    private SplitReport first() {
        return reports.values().iterator().next();
    }

    /** The numbers of the kernels that, under some setting, split with one guard and not with another. */
    private List<Integer> differing() {
        return IntStream.range(0, first().kernels().size())
                .filter(number -> reports.values().stream()
                        .anyMatch(report -> differ(
                                first().kernels().get(number), report.kernels().get(number))))
                .boxed()
                .toList();
    }

    private static boolean differ(KernelReport one, KernelReport other) {
        return one.cases().stream()
                .anyMatch(a -> other.cases().stream().anyMatch(b -> a.splits() != b.splits() && a.isCompatibleWith(b)));
    }

    private static String summary(KernelReport kernel) {
        long splits = kernel.cases().stream().filter(Outcome::splits).count();
        String wrong = Boolean.FALSE.equals(kernel.foremost().verified()) ? ", wrong value" : "";
        return (kernel.depends()
                        ? "depends (split in " + splits + " of "
                                + kernel.cases().size() + ")"
                        : SplitEntry.of(kernel).summary())
                + wrong;
    }
}
