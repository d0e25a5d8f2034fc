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
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a command script that rebuilds a graph and its settings. A built graph comes back with the same hash; only
 * its kernels' code is lost. A capture comes back as a built graph in which each task has the same producers.
 */
public final class ScriptWriter {
    private final Writer out;
    private int depth;
    private int run;

    private ScriptWriter(Writer out) {
        this.out = out;
    }

    public static void write(Writer out, Graph graph, Settings settings) throws IOException {
        ScriptWriter script = new ScriptWriter(out);
        for (Setting setting : Setting.values()) {
            if (setting == Setting.RUNTIME || !settings.text(setting).equals(setting.initial())) {
                script.line("set " + setting.key() + " " + Quoting.word(settings.text(setting)));
            }
        }
        Graph built = graph.capture() == null ? graph : CaptureRebuild.of(graph, settings);
        for (Tensor tensor : built.declaredTensors()) {
            script.line("tensor " + tensor + " --shape " + Dimensions.format(tensor.shape()) + " --dtype "
                    + tensor.dtype() + flag("manual-dep", tensor.manualDep()));
        }
        for (Op op : built.ops()) {
            if (op instanceof Op.Submit submit) {
                String kernel = graph.tasks().get(submit.task()).kernelName();
                script.line(
                        task(built.tasks().get(submit.task())) + (kernel == null ? "" : "  # " + Quoting.word(kernel)));
            } else {
                script.write(op);
            }
        }
    }

    private void write(Op op) throws IOException {
        if (op instanceof Op.BeginScope scope) {
            line("scope begin" + flag("manual", scope.manual()));
            depth++;
        } else if (op instanceof Op.EndScope) {
            depth--;
            line("scope end");
        } else if (op instanceof Op.MapInsert insert) {
            line("map insert " + insert.view() + option("task", insert.owner()) + runOption(insert.run()));
        } else if (op instanceof Op.MapErase erase) {
            line("map erase " + erase.tensor() + option("task", erase.owner()) + runOption(erase.run()));
        } else {
            line("next-run");
            run++;
        }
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
