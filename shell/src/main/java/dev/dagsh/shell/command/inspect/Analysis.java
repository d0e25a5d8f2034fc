package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.routine.program.Durations;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.timing.Cost;
import dev.dagsh.runtime.timing.CostTable;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.shell.command.common.Micros;
import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.hazard.RedundantEdges;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.Chain;
import dev.dagsh.simulator.timing.CoreLoad;
import dev.dagsh.simulator.timing.CriticalPath;
import dev.dagsh.simulator.timing.KernelLoad;
import dev.dagsh.simulator.timing.Prediction;
import dev.dagsh.simulator.timing.RunTimes;
import dev.dagsh.simulator.timing.SpanAccount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code analyze} answers.
 *
 * @param warning why the figures are not to be relied on, if the capture's own run is predicted badly
 */
public record Analysis(
        int tasks,
        long edges,
        long redundantEdges,
        double criticalPathUs,
        @Nullable Double measuredUs,
        @Nullable Double predictedUs,
        @Nullable AccountReport account,
        @Nullable AccountReport measuredAccount,
        List<Kernel> criticalPath,
        List<Work> kernels,
        List<Chained> chains,
        List<Cores> cores,
        List<Price> costs,
        RuntimeKind runtime,
        @Nullable TaskReport task,
        @Nullable String warning,
        @Nullable FaultReport fault,
        @TextOnly RunReport run)
        implements Row {
    private static final int MOST_KERNELS = 8;
    private static final int MOST_CHAINS = 2;

    /** Shorter chains than this share of the span go unnamed. */
    private static final double LEAST_CHAIN = 0.05;

    public record Kernel(String kernel, int tasks, double us) {}

    public record Work(String kernel, int tasks, long blocks, double busyUs) {}

    public record Chained(String kernel, String tensor, String tag, boolean whole, int tasks, double us) {
        static Chained of(Chain chain) {
            return new Chained(
                    chain.kernel(),
                    chain.tensor().name(),
                    chain.tag().name(),
                    chain.whole(),
                    chain.tasks(),
                    chain.nanos() / 1000.0);
        }

        public String inWords() {
            return tag + " on " + (whole ? "the whole of " : "") + tensor + " chains " + Text.count(tasks, "task")
                    + " of " + kernel + ", " + Micros.of(us)
                    + " in a row; if each touches only a part, try edit --narrow";
        }
    }

    public record Cores(
            String type, int count, double busyUs, @Nullable Double use) {
        static Cores of(CoreLoad load, @Nullable Double spanUs) {
            double busyUs = load.busyNanos() / 1000;
            Double use = spanUs == null || spanUs == 0 ? null : Math.round(1e4 * busyUs / load.count() / spanUs) / 1e4;
            return new Cores(load.type(), load.count(), busyUs, use);
        }
    }

    public record Price(
            Cost event, long ns, boolean measured, @TextOnly boolean chosen) {}

    /** With the number of a task, it also tells of that one. */
    public static Analysis of(
            GraphScene scene, Prediction prediction, RunReport run, @Nullable Integer task, @Nullable String warning) {
        RunContext graph = prediction.model().context();
        Timing timing = scene.graph().timing();
        CostTable table = new Durations(graph).costs();
        CriticalPath path = CriticalPath.of(graph);
        RunTimes times = prediction.times();
        return new Analysis(
                graph.tasks(),
                IntStream.range(0, graph.tasks())
                        .mapToLong(each -> graph.plan().promised(each).length)
                        .sum(),
                RedundantEdges.count(graph.plan()),
                path.nanos() / 1000,
                timing == null ? null : timing.spanNanos() / 1000.0,
                prediction.spanUs(),
                AccountReport.of(times == null ? null : SpanAccount.of(times)),
                AccountReport.of(SpanAccount.measured(scene)),
                path.kernels().stream()
                        .map(share -> new Kernel(share.kernel(), share.tasks(), share.nanos() / 1000))
                        .toList(),
                KernelLoad.of(scene).stream()
                        .map(load -> new Work(load.kernel(), load.tasks(), load.blocks(), load.busyNanos() / 1000))
                        .sorted(Comparator.comparingDouble(Work::busyUs).reversed())
                        .toList(),
                Chain.of(graph).stream().map(Chained::of).toList(),
                CoreLoad.of(graph).stream()
                        .map(load -> Cores.of(load, prediction.spanUs()))
                        .toList(),
                Arrays.stream(Cost.values())
                        .map(cost -> new Price(cost, table.nanos(cost), table.isMeasured(cost), table.isChosen(cost)))
                        .toList(),
                scene.settings().runtime(),
                task == null ? null : TaskReport.of(scene, times, task),
                warning,
                run.fault(),
                run);
    }

    @Override
    public Verdict verdict() {
        return run.verdict();
    }

    @Override
    public void text(Text out) {
        out.add(Style.STRONG, "predicted: ").add(Micros.of(predictedUs));
        out.line(measuredUs == null ? "" : ", measured " + Micros.of(measuredUs) + " (" + difference() + ")");
        run.writeGuess(out);
        if (task == null) {
            writeGraph(out);
        }
        details(out);
    }

    private void writeGraph(Text out) {
        out.add(Style.STRONG, "graph: ")
                .line(Text.count(tasks, "task") + ", " + Text.count(edges, "edge") + ", " + Text.number(redundantEdges)
                        + " of them redundant");
        out.paragraph("costs: ", costsInWords());
        if (account != null && predictedUs != null && predictedUs > 0) {
            account.write(out, measuredAccount);
        }

        out.line().add(Style.STRONG, "critical path: ").line(Micros.of(criticalPathUs));
        if (!criticalPath.isEmpty()) {
            out.table(kernelTable());
        }
        chains.stream()
                .filter(chain -> predictedUs != null && chain.us > LEAST_CHAIN * predictedUs)
                .limit(MOST_CHAINS)
                .forEach(chain -> out.paragraph("chain: ", chain.inWords()));

        Table table = new Table("cores", "count", "busy, each", "use").indented();
        cores.forEach(of -> table.row(of.type, of.count, Micros.of(of.busyUs / of.count), Micros.percent(of.use)));
        out.line().table(table);
    }

    private String costsInWords() {
        String chosen = prices(Price::chosen);
        String medians = prices(cost -> cost.measured && cost.event.general() == null);
        return (chosen.isEmpty() ? "" : "as set, in ns: " + chosen + "; otherwise ")
                + (medians.isEmpty()
                        ? "dagsh's defaults" + (measuredUs == null ? "; there is no timing file" : "")
                        : "the capture's medians, in ns: " + medians);
    }

    private String prices(Predicate<Price> which) {
        return costs.stream()
                .filter(which)
                .map(cost -> Spelling.of(cost.event) + " " + cost.ns)
                .collect(Collectors.joining(", "));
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
        shown.forEach(on ->
                table.row(on.kernel, Text.number(on.tasks), Micros.of(on.us), Micros.percent(on.us / criticalPathUs)));
        return table;
    }

    /** Rows may differ in their runtime, and so in their types of core; all rows need the same headings. */
    @Override
    public List<Cell> cells() {
        List<Cell> cells = new ArrayList<>(List.of(new Cell("predicted", Micros.of(predictedUs))));
        if (measuredUs != null) {
            cells.add(new Cell("vs measured", difference()));
        }
        cells.add(new Cell("critical path", Micros.of(criticalPathUs)));
        cells.add(new Cell("early", Text.number(run.earlyDispatched())));
        cells.add(new Cell(
                "use",
                cores.stream().map(of -> of.type + " " + Micros.percent(of.use)).collect(Collectors.joining(", "))));
        return cells;
    }

    @Override
    public void details(Text out) {
        if (predictedUs == null) {
            run.writeOutcome(out.line());
        } else if (task != null) {
            task.text(out.line());
        }
    }

    private String difference() {
        return predictedUs == null || measuredUs == null || measuredUs == 0
                ? "-"
                : String.format(Locale.ROOT, "%+.1f%%", 100 * (predictedUs / measuredUs - 1));
    }
}
