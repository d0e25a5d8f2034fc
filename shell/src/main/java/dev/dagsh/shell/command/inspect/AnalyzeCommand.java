package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.TaskChoice;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.command.common.Vary;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.Prediction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Say where the time goes: the account of the span, the critical path, and the use of the cores.",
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
    @Option(names = "--task", paramLabel = "TASK", description = "Say when this task ran, and what it waited for.")
    @Nullable
    String task;

    @Mixin
    Vary vary = new Vary();

    @Override
    public Result run(Call call) {
        String warning = call.warnOfPoorPrediction();
        if (call.settings().ranks() > 1) {
            call.warn("the span is that of the slowest rank; the path and the cores are those of rank 0");
        }
        return vary.run(call, variant -> analyze(variant, warning));
    }

    private Analysis analyze(Call call, @Nullable String warning) {
        GraphScene scene = call.graphScene();
        if (task != null && call.settings().ranks() > 1) {
            throw new BadInputException("--task tells of a run of one rank, and there are "
                    + call.settings().ranks());
        }
        Integer number = task == null ? null : only(TaskChoice.of(call.builder(), task));
        Prediction prediction = Prediction.of(scene);
        String again = call.again("dispatch");
        call.remember(new LastRun(scene, prediction.result(), again));
        return Analysis.of(
                scene, prediction, RunReport.of(prediction.result(), again).under(call), number, warning);
    }

    private static int only(TaskChoice choice) {
        if (choice.tasks().size() > 1) {
            throw new BadInputException(choice.word() + " is a kernel of "
                    + Text.count(choice.tasks().size(), "task") + "; name one, such as "
                    + choice.tasks().get(0).name());
        }
        return choice.graph().indexOf(choice.tasks().get(0).name());
    }
}
