package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Inference;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.shell.definition.TakesKernel;
import dev.dagsh.shell.definition.TakesTaskOptions;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Submit a task. Its tags decide what it waits for.",
            "Tagged arguments may repeat, and keep their order."
        })
@Usage(
        builds = true,
        example = {"tensor K --shape 16x16", "task A --out K --on aic --blocks 4", "task B --in K[0:8, :]"})
final class TaskCommand implements Action, TakesKernel, TakesTaskOptions {
    @Parameters(paramLabel = "NAME", description = "Any text without a comma.")
    String name = "";

    @Mixin
    TaskOptions options = new TaskOptions();

    @Override
    public void setKernel(Kernel kernel) {
        options.kernel = kernel;
    }

    @Override
    public void give(TaskOption option, String text) {
        options.give(option, text);
    }

    @Override
    public Result run(Call call) {
        TaskBuilder task = options.applyTo(Task.builder(name), call.builder()::nameOf);
        options.arguments(call.builder()).forEach(argument -> task.argument(argument.tag(), argument.view()));
        int number = call.builder().submit(TaskOptions.onKnownRanks(task.build(), call.settings()));
        call.inference().warnings(number).forEach(call::warn);
        call.warnOfNewHazard();
        return call.reply(out -> out.paragraph("", name + " waits for " + producers(call.inference(), number)));
    }

    private static String producers(Inference inference, int task) {
        List<String> producers = inference.edgesInto(task).stream()
                .map(edge -> edge.from() + (edge.tensor() == null ? "" : " (" + edge.tensor() + ")"))
                .toList();
        return producers.isEmpty() ? "nothing" : String.join(", ", producers);
    }
}
