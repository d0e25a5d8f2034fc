package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.command.common.RunReport;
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
import dev.dagsh.simulator.scene.device.GraphModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Say where the time goes: the critical path, the use of the cores, and the span.",
            "The predicted span is that of a timed run. A timing file beside a capture gives each block its measured"
                    + " time, and the runtime's own work its costs."
        })
@Usage(
        sources = Sources.ONE,
        example = {
            "task A --blocks 96 --duration 5us",
            "task B --after A",
            "analyze --vary early-dispatch=off,all --vary clusters=12,24"
        })
final class AnalyzeCommand implements Action {
    @Mixin
    Vary vary = new Vary();

    @Override
    public Result run(Call call) {
        return vary.run(call, AnalyzeCommand::analyze);
    }

    private static Analysis analyze(Call call) {
        Scene scene = call.scene();
        Runner runner = new Runner(scene);
        if (!(runner.model() instanceof GraphModel model)) {
            throw new BadInputException("analyze needs a graph, and a protocol has taken its place");
        }
        RunResult result = runner.timed();
        String again = call.again("dispatch");
        call.remember(new LastRun(scene, result, again));
        return Analysis.of(model.context(), RunReport.of(result, again));
    }
}
