package dev.dagsh.shell.command.inspect;

import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.timing.Timing;
import dev.dagsh.shell.command.common.Micros;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.report.Chart;
import dev.dagsh.shell.report.KernelDiagram;
import dev.dagsh.shell.report.Page;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.format.export.Groups;
import dev.dagsh.simulator.format.files.Element;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.device.GraphModel;
import dev.dagsh.simulator.timing.CoreLoad;
import dev.dagsh.simulator.timing.CriticalPath;
import dev.dagsh.simulator.timing.KernelLoad;
import dev.dagsh.simulator.timing.Prediction;
import dev.dagsh.simulator.timing.RunTimes;
import dev.dagsh.simulator.timing.SpanAccount;
import dev.dagsh.simulator.timing.TaskStory;
import dev.dagsh.simulator.timing.advice.Change;
import dev.dagsh.simulator.timing.timeline.Timeline;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The report of a capture or a graph: where its time goes, what to change, and its races. */
final class GraphPage {
    private static final int MOST_SHARES = 8;
    /** In steps of a run times changes, which are a few for each kernel and a few settings. It is some seconds of work. */
    private static final long MOST_WORK_FOR_ADVICE = 4_000_000;

    private static final int SETTINGS_TRIED = 5;

    private final Call call;
    private final GraphScene scene;
    private final Timeline predicted;
    private final RunContext firstChip;
    /** Null for several ranks, of which there is no account. */
    private final @Nullable RunTimes times;

    private final Page page;

    private GraphPage(Call call, GraphScene scene, Timeline predicted, String source) {
        this.call = call;
        this.scene = scene;
        this.predicted = predicted;
        firstChip = ((GraphModel) predicted.model()).context();
        times = Prediction.of(scene).times();
        page = new Page(source, subtitle(Text.count(predicted.result().tasksTotal(), "task"), scene));
    }

    /** The timeline is that of the scene's timed run. */
    static Page of(Call call, GraphScene scene, Timeline predicted, String source) {
        GraphPage report = new GraphPage(call, scene, predicted, source);
        Groups kernels = Groups.byKernel(scene.plan());
        report.figures();
        Chart chart = report.timelines();
        if (report.times != null && report.times.spanNanos() > 0) {
            report.account(report.times);
            report.advice(kernels.groups().size(), report.times.spanNanos() / 1000.0);
        }
        report.hazards();
        KernelDiagram.drawIn(
                report.page.section("kernels", "The graph by kernel"), kernels, KernelLoad.of(scene), chart);
        return report.page;
    }

    static String subtitle(String subject, Scene scene) {
        Settings settings = scene.settings();
        String changed = settings.inWords(Settings.DEFAULT.withThatOf(Setting.RUNTIME, settings));
        return subject
                + (scene instanceof GraphScene ? " on " + settings.text(Setting.RUNTIME) : "")
                + (changed.isEmpty() ? "" : ", with " + changed);
    }

    private void figures() {
        Timing timing = scene.graph().timing();
        if (timing != null) {
            page.figure("measured", Micros.ofNanos((double) timing.spanNanos()), Page.Tone.PLAIN);
        }
        page.figure("predicted", Micros.of(predicted.result().makespanUs()), Page.Tone.PLAIN);
        page.figure("critical path", Micros.ofNanos(CriticalPath.of(firstChip).nanos()), Page.Tone.PLAIN);
        for (CoreLoad load : CoreLoad.of(firstChip)) {
            page.figure(
                    load.type() + " use",
                    Micros.percent(Analysis.Cores.of(load, predicted.result().makespanUs())
                            .use()),
                    Page.Tone.PLAIN);
        }
        Optional.ofNullable(call.warnOfPoorPrediction()).ifPresent(doubt -> page.warning("Take care: " + doubt + "."));
        call.runtimeGuess().ifPresent(guess -> page.warning("The runtime is " + guess + "."));
        if (scene.graph().isEdited() && timing != null) {
            page.warning("The graph has been edited. What was measured is the capture as it ran.");
        }
    }

    private Chart timelines() {
        Chart chart = new Chart(predicted.model(), List.of());
        GraphScene asMeasured = Prediction.measuredScene(scene);
        RunTimes measured = RunTimes.measured(scene);
        if (asMeasured != null && measured != null) {
            chart.add(
                    "measured",
                    Timeline.ofMeasuredRun(scene),
                    task -> TaskStory.of(measured, task, asMeasured.settings()));
        }
        chart.add("predicted", predicted, task -> times == null ? null : TaskStory.of(times, task, scene.settings()));
        chart.drawIn(page.section("timeline", "Timeline"));
        return chart;
    }

    private void account(RunTimes run) {
        Element section = page.section("account", "Where the time goes");
        Page.note(
                section, "From the last block back through whatever held each start, so the parts add up to the span.");
        SpanAccount account = SpanAccount.of(run);
        Optional.ofNullable(AccountReport.of(SpanAccount.measured(scene)))
                .ifPresent(measured -> stack(section, "measured", measured));
        stack(section, "predicted", requireNonNull(AccountReport.of(account)));
        Page.table(
                section,
                List.of(
                        "kernel on that path, as predicted",
                        "tasks",
                        "running",
                        "ready, with no core",
                        "mostly behind",
                        "the runtime's work"),
                account.kernels().stream()
                        .limit(MOST_SHARES)
                        .map(share -> List.of(
                                share.kernel(),
                                Text.number(share.tasks()),
                                Micros.ofNanos((double) share.runningNanos()),
                                Micros.ofNanos((double) share.coreWaitNanos()),
                                Objects.requireNonNullElse(share.behind(), ""),
                                Micros.ofNanos((double) share.runtimeNanos())))
                        .toList());
    }

    private static void stack(Element section, String label, AccountReport account) {
        Element row = section.add("div").with("class", "account");
        row.add("strong", label);
        Element bar = row.add("div").with("class", "stack");
        Element key = row.add("div").with("class", "key");
        for (int part = 0; part < AccountReport.PARTS.size(); part++) {
            double us = account.parts().get(part);
            bar.add("span").with("class", "part" + part).with("style", "flex-grow: " + Math.round(1000 * us));
            key.add("span", AccountReport.PARTS.get(part) + " " + Micros.of(us)).with("class", "part" + part);
        }
    }

    private void advice(int kernels, double spanUs) {
        Element section = page.section("advice", "What to change");
        if (predicted.model().expectedSteps() * (kernels + SETTINGS_TRIED) > MOST_WORK_FOR_ADVICE) {
            Page.note(
                    section,
                    "Trying changes on a graph of this size takes long, so this page has none. dagsh advise tries them.");
            return;
        }
        AdviceReport report = AdviceReport.of(call, Runtime.getRuntime().availableProcessors(), null);
        Page.note(
                section,
                "Of " + Text.count(report.tried(), "change") + " tried on the model, "
                        + (report.advice().isEmpty()
                                ? "none clearly gains 0.5% of the span."
                                : "these clearly gain 0.5% or more. Each was tried alone, so the gains do not add up."));
        if (!report.advice().isEmpty()) {
            Page.table(
                    section,
                    List.of("gain", "give or take", "share", "change", "needs"),
                    report.advice().stream()
                            .map(line -> List.of(
                                    Micros.of(line.gainUs()),
                                    Micros.of(line.interval().get(1) - line.gainUs()),
                                    String.format(Locale.ROOT, "%.1f%%", 100 * line.gainUs() / spanUs),
                                    line.change(),
                                    line.kind() == Change.Kind.FASTER ? "a faster kernel" : "no work on a kernel"))
                            .toList());
        }
    }

    private void hazards() {
        Result check = new CheckCommand().run(call);
        Exit exit = requireNonNull(check.verdict()).exit();
        long unchecked = check instanceof CheckReport report ? report.uncheckedPairs() : 0;
        page.figure(
                unchecked == 0 ? "check" : "check (" + Text.count(unchecked, "pair") + " unchecked)",
                exit == Exit.OK ? "no hazards" : exit == Exit.FOUND ? "fails" : "inconclusive",
                exit == Exit.OK ? Page.Tone.GOOD : Page.Tone.BAD);
        page.section("hazards", "Hazards")
                .add("pre", Text.plain(check).stripTrailing())
                .with("class", exit == Exit.OK ? "command" : "fault");
    }
}
