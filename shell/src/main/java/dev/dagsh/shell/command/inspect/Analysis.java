package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.hazard.RedundantEdges;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.timing.CoreLoad;
import dev.dagsh.simulator.timing.CriticalPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code analyze} answers. */
record Analysis(
        int tasks,
        long edges,
        long redundantEdges,
        double criticalPathUs,
        @Nullable Double measuredUs,
        @Nullable Double predictedUs,
        List<Kernel> criticalPath,
        List<Cores> cores,
        List<Price> costs,
        @Nullable FaultReport fault,
        @TextOnly RunReport run)
        implements Row {
    private static final int MOST_KERNELS = 16;

    record Kernel(String kernel, int tasks, double us) {}

    record Cores(
            String type, int count, double busyUs, @Nullable Double use) {
        static Cores of(CoreLoad load, @Nullable Double spanUs) {
            double busyUs = load.busyNanos() / 1000;
            Double use = spanUs == null || spanUs == 0 ? null : Math.round(1e4 * busyUs / load.count() / spanUs) / 1e4;
            return new Cores(load.type(), load.count(), busyUs, use);
        }
    }

    record Price(Cost event, long ns, boolean measured) {}

    static Analysis of(RunContext graph, RunReport run) {
        Timing timing = graph.plan().graph().timing();
        CostTable table = timing == null ? CostTable.DEFAULT : timing.costs();
        CriticalPath path = CriticalPath.of(graph);
        Double predictedUs = run.status() == Status.OK ? run.makespanUs() : null;
        return new Analysis(
                graph.tasks(),
                IntStream.range(0, graph.tasks())
                        .mapToLong(task -> graph.plan().promised(task).length)
                        .sum(),
                RedundantEdges.count(graph.plan()),
                path.nanos() / 1000,
                timing == null ? null : timing.spanNanos() / 1000.0,
                predictedUs,
                path.kernels().stream()
                        .map(share -> new Kernel(share.kernel(), share.tasks(), share.nanos() / 1000))
                        .toList(),
                CoreLoad.of(graph).stream()
                        .map(load -> Cores.of(load, predictedUs))
                        .toList(),
                Arrays.stream(Cost.values())
                        .map(cost -> new Price(
                                cost, table.nanos(cost), table.measured().containsKey(cost)))
                        .toList(),
                run.fault(),
                run);
    }

    @Override
    public Verdict verdict() {
        return run.verdict();
    }

    @Override
    public void text(Text out) {
        out.add(Style.STRONG, "predicted: ").add(micros(predictedUs));
        out.line(measuredUs == null ? "" : ", measured " + micros(measuredUs) + " (" + difference() + ")");
        out.add(Style.STRONG, "graph: ")
                .line(Text.count(tasks, "task") + ", " + Text.count(edges, "edge") + ", " + Text.number(redundantEdges)
                        + " of them redundant");
        out.paragraph("costs: ", costsInWords());
        out.line().add(Style.STRONG, "critical path: ").line(micros(criticalPathUs));
        if (!criticalPath.isEmpty()) {
            out.table(kernelTable());
        }
        Table table = new Table("cores", "count", "busy, each", "use").indented();
        cores.forEach(of -> table.row(of.type, of.count, micros(of.busyUs / of.count), percent(of.use)));
        out.line().table(table);
        details(out);
    }

    private String costsInWords() {
        List<String> defaults = costs.stream()
                .filter(cost -> !cost.measured)
                .map(cost -> Spelling.of(cost.event))
                .toList();
        if (defaults.size() == costs.size()) {
            return "dagsh's defaults" + (measuredUs == null ? "; there is no timing file" : "");
        }
        String medians = costs.stream()
                .filter(Price::measured)
                .map(cost -> Spelling.of(cost.event) + " " + cost.ns)
                .collect(Collectors.joining(", "));
        return "the capture's medians, in ns: " + medians
                + (defaults.isEmpty() ? "" : "; defaults for " + String.join(", ", defaults));
    }

    private Table kernelTable() {
        List<Kernel> shown = new ArrayList<>(criticalPath);
        if (shown.size() > MOST_KERNELS) {
            List<Kernel> rest = criticalPath.subList(MOST_KERNELS - 1, criticalPath.size());
            shown.subList(MOST_KERNELS - 1, shown.size()).clear();
            shown.add(new Kernel(
                    "(" + Text.count(rest.size(), "more kernel") + ")",
                    rest.stream().mapToInt(Kernel::tasks).sum(),
                    rest.stream().mapToDouble(Kernel::us).sum()));
        }
        Table table = new Table("kernel", "tasks", "time", "share").indented();
        for (Kernel on : shown) {
            Double share = criticalPathUs == 0 ? null : on.us / criticalPathUs;
            table.row(on.kernel, Text.number(on.tasks), micros(on.us), percent(share));
        }
        return table;
    }

    /** Rows may differ in their runtime, and so in their types of core; all rows need the same headings. */
    @Override
    public List<Cell> cells() {
        List<Cell> cells = new ArrayList<>(List.of(new Cell("predicted", micros(predictedUs))));
        if (measuredUs != null) {
            cells.add(new Cell("vs measured", difference()));
        }
        cells.add(new Cell("critical path", micros(criticalPathUs)));
        cells.add(new Cell("early", Text.number(run.earlyDispatched())));
        cells.add(new Cell(
                "use", cores.stream().map(of -> of.type + " " + percent(of.use)).collect(Collectors.joining(", "))));
        return cells;
    }

    @Override
    public void details(Text out) {
        if (predictedUs == null) {
            run.text(out.line());
        }
    }

    private String difference() {
        return predictedUs == null || measuredUs == null || measuredUs == 0
                ? "-"
                : String.format(Locale.ROOT, "%+.1f%%", 100 * (predictedUs / measuredUs - 1));
    }

    private static String micros(@Nullable Double micros) {
        return micros == null ? "-" : String.format(Locale.ROOT, "%,.2f us", micros);
    }

    private static String percent(@Nullable Double share) {
        return share == null ? "-" : Math.round(100 * share) + "%";
    }
}
