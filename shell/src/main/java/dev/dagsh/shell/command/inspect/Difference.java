package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.shell.command.common.Micros;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.hazard.HazardPairs;
import dev.dagsh.simulator.hazard.Race;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.KernelLoad;
import dev.dagsh.simulator.timing.Prediction;
import dev.dagsh.simulator.timing.RunTimes;
import dev.dagsh.simulator.timing.SpanAccount;
import dev.dagsh.simulator.timing.diff.GraphDiff;
import dev.dagsh.simulator.timing.diff.Pair;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code diff} answers.
 *
 * @param measured whether the spans and accounts are measured, and not predicted
 * @param kernels those whose work for the cores differs, the largest change first
 */
record Difference(
        Counts tasks,
        int changedTasks,
        Counts edges,
        @Nullable Counts hazards,
        Both<Double> spanUs,
        boolean measured,
        Both<AccountReport> account,
        List<Kernel> kernels,
        @Nullable String warning,
        @TextOnly GraphDiff graphs)
        implements Result {
    private static final int MOST_EXAMPLES = 3;
    private static final int MOST_KERNELS = 8;

    /** A saved script rounds a task's times to their mean, so a kernel's work must differ by more than this share. */
    private static final double ROUNDING = 0.001;

    record Counts(long added, long removed) {}

    record Both<T>(@Nullable T before, @Nullable T after) {}

    record Kernel(String kernel, double beforeUs, double afterUs) {
        double changeUs() {
            return afterUs - beforeUs;
        }
    }

    /** The time of one of the two graphs. */
    private record Span(
            @Nullable Double us,
            @Nullable AccountReport account,
            @Nullable String warning) {
        static Span measured(GraphScene scene) {
            long nanos = Objects.requireNonNull(scene.graph().timing()).spanNanos();
            return new Span(nanos / 1000.0, AccountReport.of(SpanAccount.measured(scene)), null);
        }

        static Span predicted(Call call) {
            Prediction prediction = Prediction.of(call.graphScene());
            RunTimes times = prediction.times();
            return new Span(
                    prediction.spanUs(),
                    AccountReport.of(times == null ? null : SpanAccount.of(times)),
                    Prediction.doubtAbout(call.graphScene()));
        }
    }

    static Difference of(Call earlier, Call later) {
        GraphScene before = earlier.graphScene();
        GraphScene after = later.graphScene();
        GraphDiff graphs = GraphDiff.of(before, after, MOST_EXAMPLES);
        boolean measured = isAsMeasured(before) && isAsMeasured(after);
        Span was = measured ? Span.measured(before) : Span.predicted(earlier);
        Span is = measured ? Span.measured(after) : Span.predicted(later);
        String warning = was.warning != null ? was.warning : is.warning;
        if ((lacksTimes(before) || lacksTimes(after))
                && (before.graph().timing() != null || after.graph().timing() != null)) {
            warning = "the capture " + (lacksTimes(before) ? "before" : "after")
                    + " has no timing, so its blocks take 1 us each, and the times cannot be compared";
        }
        if (warning != null) {
            later.console().warning(warning);
        }
        GraphDiff.Sides<HazardPairs.Surplus> hazards = graphs.hazards();
        return new Difference(
                new Counts(
                        graphs.tasks().added().size(), graphs.tasks().removed().size()),
                graphs.changed().size(),
                new Counts(
                        graphs.edges().added().size(), graphs.edges().removed().size()),
                hazards == null
                        ? null
                        : new Counts(hazards.added().pairs(), hazards.removed().pairs()),
                new Both<>(was.us, is.us),
                measured,
                new Both<>(was.account, is.account),
                kernels(KernelLoad.busyUs(before), KernelLoad.busyUs(after)),
                warning,
                graphs);
    }

    private static boolean lacksTimes(GraphScene scene) {
        return scene.graph().capture() != null && scene.graph().timing() == null;
    }

    /** After an edit, or under other settings, the timing is of another run than the one that is asked about. */
    private static boolean isAsMeasured(GraphScene scene) {
        GraphScene measured = Prediction.measuredScene(scene);
        return measured != null
                && !scene.graph().isEdited()
                && measured.settings().equals(scene.settings());
    }

    private static List<Kernel> kernels(Map<String, Double> before, Map<String, Double> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .map(kernel -> new Kernel(kernel, before.getOrDefault(kernel, 0.0), after.getOrDefault(kernel, 0.0)))
                .filter(kernel -> Math.abs(kernel.changeUs()) > ROUNDING * kernel.beforeUs)
                .sorted(Comparator.comparingDouble(kernel -> -Math.abs(kernel.changeUs())))
                .toList();
    }

    @Override
    public Verdict verdict() {
        return graphs.isEmpty() ? Verdict.OK : Verdict.FOUND;
    }

    @Override
    public void text(Text out) {
        if (graphs.isEmpty()) {
            out.line(Style.GOOD, "the graphs are the same");
        } else {
            writeGraphs(out);
        }
        Double before = spanUs.before;
        Double after = spanUs.after;
        out.add(Style.STRONG, "span: ")
                .add(Micros.of(before) + " before, " + Micros.of(after) + " after, "
                        + (measured ? "measured" : "predicted"))
                .line(
                        before == null || after == null
                                ? "; a run did not end well"
                                : " (" + Micros.change(after - before) + ")");
        writeAccount(out);
        if (!kernels.isEmpty()) {
            Table table = new Table("work of kernel", "before", "after", "change").indented();
            kernels.stream()
                    .limit(MOST_KERNELS)
                    .forEach(of -> table.row(
                            of.kernel, Micros.of(of.beforeUs), Micros.of(of.afterUs), Micros.change(of.changeUs())));
            out.line().table(table);
            if (kernels.size() > MOST_KERNELS) {
                out.line("  and " + Text.count(kernels.size() - MOST_KERNELS, "more kernel"));
            }
        }
    }

    private void writeGraphs(Text out) {
        Function<Pair, String> edge =
                pair -> pair.producer().label() + " -> " + pair.consumer().label();
        write(out, "task", "added", tasks.added, graphs.tasks().added(), Task::label);
        write(out, "task", "removed", tasks.removed, graphs.tasks().removed(), Task::label);
        write(out, "task", "with other options or views", changedTasks, graphs.changed(), Task::label);
        write(out, "edge", "added", edges.added, graphs.edges().added(), edge);
        write(out, "edge", "removed", edges.removed, graphs.edges().removed(), edge);
        GraphDiff.Sides<HazardPairs.Surplus> races = graphs.hazards();
        if (races == null) {
            out.line("hazards are not compared, since a capture lacks its views");
        } else {
            write(out, "hazard", "added", races.added().pairs(), races.added().examples(), Race::toString);
            write(
                    out,
                    "hazard",
                    "removed",
                    races.removed().pairs(),
                    races.removed().examples(),
                    Race::toString);
        }
    }

    private static <T> void write(
            Text out, String noun, String how, long count, List<T> some, Function<T, String> words) {
        if (count > 0) {
            out.line(Style.STRONG, Text.count(count, noun) + " " + how + (count > MOST_EXAMPLES ? ", such as" : ""));
            some.stream().limit(MOST_EXAMPLES).forEach(each -> out.line("  " + words.apply(each)));
        }
    }

    private void writeAccount(Text out) {
        AccountReport before = account.before;
        AccountReport after = account.after;
        if (before == null || after == null || before.parts().equals(after.parts())) {
            return;
        }
        Table table = new Table("the span is", "before", "after", "change").indented();
        for (int part = 0; part < AccountReport.PARTS.size(); part++) {
            double was = before.parts().get(part);
            double is = after.parts().get(part);
            table.row(AccountReport.PARTS.get(part), Micros.of(was), Micros.of(is), Micros.change(is - was));
        }
        out.line().table(table);
    }
}
