package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.shell.definition.TakesKernel;
import dev.dagsh.shell.definition.TakesTaskOptions;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Change a task that is already there, or all the tasks of a kernel.",
            "Options that are not given stay as they are. --after adds to the task's edges, a tag replaces the one"
                    + " that its view had, and --sync-start=false turns a flag off."
        })
@Usage(
        builds = true,
        example = {"task A", "task B --blocks 8", "edit B --after A --sync-start"})
final class EditCommand implements Action, TakesKernel, TakesTaskOptions {
    @Parameters(
            paramLabel = "TASK|KERNEL",
            description = "A task's name or captured id, or a kernel as check names it.")
    String target = "";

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
        GraphBuilder graph = call.builder();
        List<Task> chosen = choose(graph);
        List<Argument> arguments = options.arguments(graph);
        int changed = 0;
        for (Task task : chosen) {
            Task.Builder builder = options.applyTo(task.toBuilder(), graph);
            arguments.forEach(argument -> builder.retag(argument.tag(), argument.view()));
            Task edited = TaskOptions.onKnownRanks(builder.build(), call.settings());
            if (!edited.equals(task)) {
                graph.replace(edited);
                changed++;
            }
        }
        String what = chosen.size() == 1 ? chosen.get(0).label() : Text.count(changed, "task") + " of " + target;
        String answer = changed == 0 ? "nothing changed" : "changed " + what;
        return call.reply(out -> out.line(answer));
    }

    private List<Task> choose(GraphBuilder graph) {
        int named = graph.indexOf(graph.nameOf(target));
        if (named >= 0) {
            return List.of(graph.tasks().get(named));
        }
        List<Task> chosen = graph.tasks().stream()
                .filter(task -> otherNames(task).contains(target))
                .toList();
        if (chosen.isEmpty()) {
            List<String> known = graph.tasks().stream()
                    .flatMap(task -> Stream.of(task.family(), task.name()))
                    .distinct()
                    .toList();
            throw new BadInputException("unknown task or kernel '" + target + "'" + Spelling.suggest(target, known));
        }
        return chosen;
    }

    /** Its family; and in a capture, each of the kernels of a mix task, and its id as the file has it. */
    private static List<String> otherNames(Task task) {
        List<String> names = new ArrayList<>(List.of(task.family()));
        Origin origin = task.origin();
        if (origin != null) {
            names.addAll(List.of(task.family().split("\\+", -1)));
            names.add(Long.toUnsignedString(origin.id()));
        }
        return names;
    }
}
