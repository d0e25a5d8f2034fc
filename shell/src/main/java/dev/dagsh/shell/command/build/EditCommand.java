package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.graph.TaskChoice;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.shell.command.common.Micros;
import dev.dagsh.shell.definition.TakesKernel;
import dev.dagsh.shell.definition.TakesTaskOptions;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Change a task that is already there, or all the tasks of a kernel.",
            "Options that are not given stay as they are. --after adds to the task's edges, a tag replaces the one"
                    + " that its view had, and --sync-start=false turns a flag off. --duration 0.8x scales each block's own time,"
                    + " and --not-after takes out the edges from a task or a kernel."
        })
@Usage(
        builds = true,
        example = {"task A", "task B --blocks 8", "edit B --after A --sync-start"})
final class EditCommand implements Action, TakesKernel, TakesTaskOptions {
    @Parameters(
            paramLabel = "TASK|KERNEL",
            description = "A task's name or captured id, or a kernel as check names it.")
    String target = "";

    @Option(names = "--remove", description = "Take it out. Its consumers wait for its producers.")
    boolean remove;

    @Option(names = "--narrow", paramLabel = "VIEW", description = "Replace its view of a tensor with this part of it.")
    List<String> parts = List.of();

    @Mixin
    TaskOptions options = new TaskOptions();

    private final List<String> notAfter = new ArrayList<>();
    private @Nullable Double factor;
    private boolean setsDuration;

    @Override
    public void setKernel(Kernel kernel) {
        options.kernel = kernel;
    }

    @Override
    public void give(TaskOption option, String text) {
        if (option == TaskOption.NOT_AFTER) {
            notAfter.addAll(List.of(text.split(",", -1)));
        } else if (option == TaskOption.DURATION
                && text.strip().toLowerCase(Locale.ROOT).endsWith("x")) {
            factor = Reshaping.factor(text);
        } else {
            setsDuration |= option == TaskOption.DURATION;
            options.give(option, text);
        }
    }

    @Override
    public Result run(Call call) {
        TaskChoice chosen = TaskChoice.of(call.builder(), target);
        if (setsDuration) {
            warnOfLostSpread(call, chosen);
        }
        Set<String> changed = applyOptions(call, chosen);
        if (remove || factor != null || !parts.isEmpty() || !notAfter.isEmpty()) {
            changed.addAll(reshape(call, chosen));
        }
        String what = chosen.tasks().size() == 1
                ? chosen.tasks().get(0).label()
                : Text.count(changed.size(), "task") + " of " + target;
        String answer = changed.isEmpty() ? "nothing changed" : (remove ? "removed " : "changed ") + what;
        return call.reply(out -> out.line(answer));
    }

    /** Returns the names of the tasks that changed. */
    private Set<String> applyOptions(Call call, TaskChoice chosen) {
        GraphBuilder graph = call.builder();
        List<Argument> arguments = options.arguments(graph);
        Set<String> changed = new HashSet<>();
        for (Task task : chosen.tasks()) {
            TaskBuilder builder = options.applyTo(task.toBuilder(), word -> onRankOf(task, graph.nameOf(word), graph));
            arguments.forEach(argument -> builder.retag(argument.tag(), argument.view()));
            Task edited = TaskOptions.onKnownRanks(builder.build(), call.settings());
            if (!edited.equals(task)) {
                graph.replace(edited);
                changed.add(task.name());
            }
        }
        return changed;
    }

    private Set<String> reshape(Call call, TaskChoice chosen) {
        Reshaping reshaping = new Reshaping(call, chosen);
        if (factor != null) {
            reshaping.scale(factor);
        }
        parts.forEach(reshaping::narrow);
        notAfter.forEach(reshaping::dropEdgesFrom);
        if (remove) {
            reshaping.remove();
        }
        return reshaping.finish();
    }

    private static void warnOfLostSpread(Call call, TaskChoice chosen) {
        if (call.builder().capture() == null) {
            return;
        }
        Graph graph = call.graph();
        LongSummaryStatistics times = chosen.tasks().stream()
                .flatMapToLong(task -> Arrays.stream(
                        graph.blockTimes(graph.indexOf(task.name())).toArray()))
                .summaryStatistics();
        if (times.getMin() < times.getMax()) {
            call.warn("--duration replaces the " + Text.number(times.getCount()) + " measured times of " + chosen.word()
                    + ", from " + Micros.ofNanos((double) times.getMin()) + " to "
                    + Micros.ofNanos((double) times.getMax())
                    + ", with one value; a factor such as 0.8x scales each");
        }
    }

    /** In a folder of ranks, {@code r1t5} in an edit of {@code r1t7@2} is {@code r1t5@2}. */
    private static String onRankOf(Task task, String name, GraphBuilder graph) {
        String sibling = name + task.name().substring(task.nameOnAnyRank().length());
        return graph.indexOf(name) < 0 && graph.indexOf(sibling) >= 0 ? sibling : name;
    }
}
