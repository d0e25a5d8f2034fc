package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Ranks;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe a task. One that is not given leaves the task as it is. */
final class TaskOptions {
    private record Tagged(Tag tag, String text) {}

    private final List<Tagged> arguments = new ArrayList<>();

    private final List<TaskOption.Use> uses = new ArrayList<>();

    /** Only JavaScript can give it. */
    @Nullable
    Kernel kernel;

    @Option(names = "--in", paramLabel = "VIEW", order = 1, description = "Read a view, such as K or K[0:8, :].")
    void in(String view) {
        arguments.add(new Tagged(Tag.INPUT, view));
    }

    @Option(names = "--inout", paramLabel = "VIEW", order = 2, description = "Read and write a view.")
    void inout(String view) {
        arguments.add(new Tagged(Tag.INOUT, view));
    }

    @Option(names = "--out", paramLabel = "VIEW", order = 3, description = "Write a view, and wait for no writer.")
    void out(String view) {
        arguments.add(new Tagged(Tag.OUTPUT, view));
    }

    @Option(names = "--out-existing", paramLabel = "VIEW", order = 4, description = "The same, as OUTPUT_EXISTING.")
    void outExisting(String view) {
        arguments.add(new Tagged(Tag.OUTPUT_EXISTING, view));
    }

    @Option(names = "--no-dep", paramLabel = "VIEW", order = 5, description = "Take a view, and leave the map alone.")
    void noDep(String view) {
        arguments.add(new Tagged(Tag.NO_DEP, view));
    }

    @Option(
            names = "--alloc",
            paramLabel = "T:SHAPE",
            order = 6,
            description = "Write a tensor that the runtime allocates, such as T:256x256:f32.")
    void alloc(String declaration) {
        arguments.add(new Tagged(Tag.ALLOC, declaration));
    }

    /** The tagged arguments, in the order given. One may name a tensor that an earlier one allocates. */
    List<Argument> arguments(GraphBuilder graph) {
        List<Argument> resolved = new ArrayList<>();
        Map<String, Tensor> allocated = new HashMap<>();
        for (Tagged argument : arguments) {
            if (argument.tag == Tag.ALLOC) {
                Tensor tensor = Tensor.parse(argument.text);
                allocated.put(tensor.name(), tensor);
                resolved.add(new Argument(Tag.ALLOC, tensor.whole()));
            } else {
                View view = View.parse(
                        argument.text, name -> allocated.containsKey(name) ? allocated.get(name) : graph.tensor(name));
                resolved.add(new Argument(argument.tag, view));
            }
        }
        return resolved;
    }

    void give(TaskOption option, String text) {
        uses.add(new TaskOption.Use(option, text));
    }

    /** Applies all but the tagged arguments. */
    TaskBuilder applyTo(TaskBuilder task, UnaryOperator<String> taskNamed) {
        Map<TaskOption, StringJoiner> lists = new EnumMap<>(TaskOption.class);
        for (TaskOption.Use use : uses) {
            TaskOption option = use.option();
            String text = option.label().equals("TASK") ? taskNamed.apply(use.text()) : use.text();
            if (option.form() == TaskOption.Form.LIST) {
                lists.computeIfAbsent(option, unused -> new StringJoiner(",")).add(text);
            } else {
                option.apply(task, text);
            }
        }
        lists.forEach((option, items) -> option.apply(task, items.toString()));
        return kernel == null ? task : task.kernel(kernel);
    }

    /** Refuses an unknown rank at its own line. If the number of ranks has yet to be set, the run does. */
    static Task onKnownRanks(Task task, Settings settings) {
        if (settings.isSet(Setting.RANKS)) {
            Ranks.requireKnown(task, settings);
        }
        return task;
    }
}
