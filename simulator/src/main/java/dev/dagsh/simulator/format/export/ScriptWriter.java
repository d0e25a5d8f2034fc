package dev.dagsh.simulator.format.export;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.input.Quoting;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Dimensions;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.format.files.WholeFile;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes a command script that rebuilds a graph and its settings. A built graph comes back with the same hash; what
 * is lost, {@link Losses} tells. A capture comes back as a built graph in which each task has the same producers.
 */
public final class ScriptWriter implements Op.Visitor<IOException> {
    private final Writer out;

    /** The graph, or if that is a capture, its rebuilt form. */
    private final Graph built;

    private int depth;
    private int run;

    private ScriptWriter(Writer out, Graph built) {
        this.out = out;
        this.built = built;
    }

    public static String text(Graph graph, Settings settings) {
        WholeFile.Content script = out -> write(out, graph, settings);
        return script.text();
    }

    public static void write(Writer out, Graph graph, Settings settings) throws IOException {
        Graph built = graph.capture() == null ? graph : CaptureRebuild.of(withKernelsNamed(graph), settings);
        ScriptWriter script = new ScriptWriter(out, built);
        Map<String, String> stated = new LinkedHashMap<>(Map.of(Setting.RUNTIME.key(), settings.text(Setting.RUNTIME)));
        stated.putAll(settings.changedFrom(Settings.DEFAULT));
        for (Map.Entry<String, String> setting : stated.entrySet()) {
            script.line("set " + setting.getKey() + " " + Quoting.word(setting.getValue()));
        }

        for (Tensor tensor : built.declaredTensors()) {
            script.line("tensor " + tensor + " --shape " + Dimensions.format(tensor.shape()) + " --dtype "
                    + tensor.dtype() + flag("manual-dep", tensor.manualDep()));
        }
        for (Op op : built.ops()) {
            op.accept(script);
        }
    }

    /** A built task has no kernel ids, so a kernel that has no name gets the one that it is shown by. */
    private static Graph withKernelsNamed(Graph capture) {
        UnaryOperator<Task> named = task -> task.kernelName() == null
                        && Objects.requireNonNull(task.origin()).kernelIds().isEmpty()
                ? task
                : task.toBuilder().keep(TaskOption.KERNEL, task.family()).build();
        return capture.with(capture.tasks().stream().map(named).toList(), capture.capture());
    }

    @Override
    public void submit(Op.Submit op) throws IOException {
        line(task(built.tasks().get(op.task())));
    }

    @Override
    public void beginScope(Op.BeginScope op) throws IOException {
        line("scope begin" + flag("manual", op.manual()));
        depth++;
    }

    @Override
    public void endScope() throws IOException {
        depth--;
        line("scope end");
    }

    @Override
    public void nextRun() throws IOException {
        line("next-run");
        run++;
    }

    @Override
    public void access(Op.Access op) throws IOException {
        line(op.toString());
    }

    @Override
    public void mapInsert(Op.MapInsert op) throws IOException {
        line("map insert " + op.view() + option("task", op.owner()) + runOption(op.run()));
    }

    @Override
    public void mapErase(Op.MapErase op) throws IOException {
        line("map erase " + op.tensor() + option("task", op.owner()) + runOption(op.run()));
    }

    private static String task(Task task) {
        StringBuilder options = new StringBuilder();
        for (Argument argument : task.arguments()) {
            options.append(" --").append(argument.tag().option()).append(' ');
            options.append(
                    argument.tag() == Tag.ALLOC ? argument.view().tensor().declaration() : argument.view());
        }
        for (TaskOption.Use use : TaskOption.of(task)) {
            String key = use.option().key();
            options.append(use.option().form() == TaskOption.Form.FLAG ? flag(key, true) : option(key, use.text()));
        }
        String name = Quoting.word(task.name());
        return task.name().startsWith("-") ? "task" + options + " -- " + name : "task " + name + options;
    }

    private static String option(String name, @Nullable String value) {
        return value == null ? "" : " --" + name + (value.startsWith("-") ? "=" : " ") + Quoting.word(value);
    }

    private static String flag(String name, boolean on) {
        return on ? " --" + name : "";
    }

    private String runOption(int editedRun) {
        return editedRun == run ? "" : " --run " + editedRun;
    }

    private void line(String command) throws IOException {
        out.write("  ".repeat(depth) + command + "\n");
    }
}
