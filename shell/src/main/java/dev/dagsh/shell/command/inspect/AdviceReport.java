package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.shell.command.common.Micros;
import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.render.ProgressBar;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.Prediction;
import dev.dagsh.simulator.timing.advice.Adviser;
import dev.dagsh.simulator.timing.advice.Change;
import dev.dagsh.simulator.timing.advice.Gain;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the command {@code dagsh advise} answers.
 *
 * @param advice the largest gain first
 * @param warning why the figures are not to be relied on, if the capture's own run is predicted badly
 */
public record AdviceReport(
        @Nullable Double baselineUs,
        List<Line> advice,
        int tried,
        RuntimeKind runtime,
        @Nullable String warning,
        @Nullable FaultReport fault,
        @TextOnly RunReport run)
        implements Result {
    public record Line(Change.Kind kind, String change, double gainUs, List<Double> interval) {
        static Line of(Adviser.Advice advice) {
            Gain gain = advice.gain();
            return new Line(
                    advice.change().kind(),
                    advice.change().line(),
                    rounded(gain.us()),
                    List.of(rounded(gain.low()), rounded(gain.high())));
        }

        private static double rounded(double micros) {
            return Math.round(micros * 1000) / 1000.0;
        }
    }

    /** Tries the changes, with a bar of progress at a terminal. */
    public static AdviceReport of(Call call, int jobs, @Nullable String warning) {
        GraphScene scene = call.graphScene();
        Prediction prediction = Prediction.of(scene);
        List<Line> advice = List.of();
        int tried = 0;
        if (prediction.spanUs() != null) {
            Adviser adviser = new Adviser(scene, prediction);
            int all = adviser.changes();
            try (ProgressBar bar = new ProgressBar(call.console().err())) {
                advice =
                        adviser
                                .advise(
                                        jobs,
                                        done -> bar.show((double) done / all, () -> done + " of " + all + " changes"))
                                .stream()
                                .map(Line::of)
                                .toList();
            }
            tried = all;
        }
        RunReport run =
                RunReport.of(prediction.result(), call.again("dispatch")).under(call);
        return new AdviceReport(
                prediction.spanUs(), advice, tried, scene.settings().runtime(), warning, run.fault(), run);
    }

    @Override
    public Verdict verdict() {
        return run.verdict();
    }

    @Override
    public void text(Text out) {
        if (baselineUs == null) {
            run.text(out);
            return;
        }
        out.add(Style.STRONG, "baseline: ").line(Micros.of(baselineUs) + ", predicted");
        run.writeGuess(out);
        write(out, "with no work on a kernel", line -> line.kind != Change.Kind.FASTER, baselineUs);
        write(out, "with a kernel 20% faster", line -> line.kind == Change.Kind.FASTER, baselineUs);
        out.line();
        if (advice.isEmpty()) {
            out.line("no advice: of " + Text.count(tried, "change") + " tried, none clearly gains 0.5% of the span");
        } else {
            out.line("Of " + Text.count(tried, "change") + " tried, these clearly gain 0.5% or more.");
            out.line("Each was tried alone, so the gains do not add up.");
        }
    }

    /** A change is never cut to the terminal's width, as a table's cell is, so that it can be copied. */
    private void write(Text out, String heading, Predicate<Line> which, double spanUs) {
        List<Line> lines = advice.stream().filter(which).toList();
        if (lines.isEmpty()) {
            return;
        }
        out.line().line(Style.STRONG, heading);
        int width = Micros.of(advice.get(0).gainUs).length();
        for (Line line : lines) {
            String gain = Micros.of(line.gainUs);
            out.line(" ".repeat(2 + width - gain.length())
                    + gain
                    + String.format(
                            Locale.ROOT,
                            " ±%-5.2f %5.1f%%  ",
                            line.interval.get(1) - line.gainUs,
                            100 * line.gainUs / spanUs)
                    + line.change);
        }
    }
}
