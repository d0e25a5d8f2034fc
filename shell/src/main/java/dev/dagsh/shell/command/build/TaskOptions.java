package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe a task. One that is not given leaves the task as it is. */
final class TaskOptions {
    private record Tagged(Tag tag, String text) {}

    private final List<Tagged> arguments = new ArrayList<>();

    /** Only JavaScript can give it. */
    @Nullable
    Kernel kernel;

    @Option(names = "--after", paramLabel = "TASK", split = ",", description = "Wait for these earlier tasks.")
    List<String> after = List.of();

    @Option(names = "--on", paramLabel = "CORES", description = "aic, aiv, mix or dummy. Default: aiv.")
    @Nullable
    Shape on;

    @Option(names = "--blocks", paramLabel = "N", description = "Its SPMD width. Default: 1.")
    @Nullable
    Integer blocks;

    @Option(names = "--sync-start", description = "All its blocks must start together.")
    @Nullable
    Boolean syncStart;

    @Option(names = "--early-resolve", description = "Its consumers may be staged while it runs.")
    @Nullable
    Boolean earlyResolve;

    @Option(names = "--duration", paramLabel = "TIME", description = "A block's time in a timed run. Default: 1us.")
    @Nullable
    String duration;

    @Option(
            names = "--worker",
            paramLabel = "N",
            split = ",",
            description = "On host, pin it to a worker, or to a group that starts together.")
    @Nullable
    List<Integer> workers;

    @Option(names = "--fails", description = "Its kernel fails.")
    @Nullable
    Boolean fails;

    @Option(names = "--deferred", description = "It completes later, through the wait list.")
    @Nullable
    Boolean deferred;

    @Option(
            names = "--waits-for",
            paramLabel = "TASK",
            description = "Its kernel cannot finish until that task, maybe a later one, has run.")
    @Nullable
    String waitsFor;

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

    /** Applies all but the tagged arguments. */
    Task.Builder applyTo(Task.Builder task) {
        task.after(after);
        ifGiven(on, task::on);
        ifGiven(blocks, task::blocks);
        ifGiven(syncStart, task::syncStart);
        ifGiven(earlyResolve, task::earlyResolve);
        ifGiven(duration, text -> task.durationNanos(Quantities.nanos(text)));
        ifGiven(workers, task::workers);
        ifGiven(fails, task::fails);
        ifGiven(deferred, task::deferred);
        ifGiven(waitsFor, task::waitsFor);
        ifGiven(kernel, task::kernel);
        return task;
    }

    private static <T> void ifGiven(@Nullable T value, Consumer<T> use) {
        if (value != null) {
            use.accept(value);
        }
    }
}
