package dev.dagsh.shell.command.explain;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.shell.command.common.WhichRun;
import dev.dagsh.shell.command.common.WhyReport;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.diagnose.explain.Why;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Show the few steps that caused the last run's fault.",
            "It marks the turning point: the race that, taken the other way round, mostly averts the fault. If there is none"
                    + " and a defect is on, it marks the first step that differs with none on. A read is stale if another actor"
                    + " changed the cell before the reader acted on it. It reads best after shrink."
        })
@Usage(
        sources = Sources.ONE,
        example = {"set runtime host", "set defect missed-wakeup", "task A", "sweep --runs 100", "why"})
final class WhyCommand implements Action {
    private static final int MOST_STEPS = 1000;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "Show at most this many steps. Default: " + Why.USUAL_STEPS + ".")
    int steps = Why.USUAL_STEPS;

    @Mixin
    WhichRun which = new WhichRun();

    @Override
    public Result run(Call call) {
        Quantities.integer("--steps", Integer.toString(steps), 1, MOST_STEPS);
        return WhyReport.of(which.of(call).recorded(), steps);
    }
}
