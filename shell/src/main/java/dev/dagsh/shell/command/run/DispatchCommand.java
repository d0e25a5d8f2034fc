package dev.dagsh.shell.command.run;

import dev.dagsh.shell.command.common.DumpOption;
import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.command.common.TextTimeline;
import dev.dagsh.shell.command.common.Vary;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.timing.timeline.Timeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Run the graph once: timed, or as one run of a sweep.",
            "In a timed run each step has a cost and each block takes its duration."
                    + " With a seed, the strategy orders the steps and durations play no part."
        })
@Usage(
        sources = Sources.ONE,
        example = {"task A --early-resolve", "task B --after A", "dispatch --vary early-dispatch=on,off"})
final class DispatchCommand implements Action {
    private static final long MOST_STEPS_DRAWN = 5_000_000;

    @Option(names = "--seed", paramLabel = "N", description = "Make run N of a sweep, and not a timed run.")
    @Nullable
    Long seed;

    @Mixin
    Vary vary = new Vary();

    @Mixin
    DumpOption dump = new DumpOption();

    @Override
    public Result run(Call call) {
        dump.check(call);
        if (seed == null) {
            call.warnOfPoorPrediction();
        }
        return dump.after(call, vary.run(call, this::dispatch));
    }

    private RunReport dispatch(Call call) {
        Scene scene = call.scene();
        Runner runner = new Runner(scene);
        Timeline timeline = showsTimeline(call, runner) ? Timeline.ofTimedRun(runner) : null;
        RunResult result = timeline != null ? timeline.result() : seed == null ? runner.timed() : runner.seeded(seed);
        String again = seed == null ? call.again("dispatch") : call.again("dispatch", "--seed", seed.toString());
        call.remember(new LastRun(scene, result, again).withValuesOf(runner.model()));
        RunReport report = RunReport.of(result, again).under(call);
        return timeline == null ? report : report.with(new TextTimeline(timeline));
    }

    private boolean showsTimeline(Call call, Runner runner) {
        return seed == null
                && !vary.isGiven()
                && call.session().atPrompt()
                && call.console().out().terminal()
                && runner.model().expectedSteps() <= MOST_STEPS_DRAWN;
    }
}
