package dev.dagsh.simulator.format.export;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** Says what a format cannot keep of a graph, in words that more can follow. Empty if it keeps all. */
public final class Losses {
    /** Any other option, a new one too, has no place in a {@code deps.json}. */
    private static final Set<TaskOption> IN_DEPS = Set.of(
            TaskOption.AFTER,
            TaskOption.NOT_AFTER,
            TaskOption.KERNEL,
            TaskOption.ON,
            TaskOption.BLOCKS,
            TaskOption.EARLY_RESOLVE);

    /** By what is lost, the names of those who lose it. */
    private final Map<String, List<String>> lost = new LinkedHashMap<>();

    private Losses(Graph graph) {
        for (Task task : graph.tasks()) {
            note("JavaScript kernels", task.kernel() != null, task.name());
        }
        for (Tensor tensor : graph.tensors()) {
            note("the data of tensors", tensor.data() != null, tensor.name());
        }
        note("the measured times", graph.timing() != null);
    }

    public static Optional<String> ofScript(Graph graph) {
        Losses losses = new Losses(graph);
        for (Task task : graph.tasks()) {
            Origin origin = task.origin();
            boolean outside =
                    origin != null && origin.edges().stream().anyMatch(edge -> graph.indexOf(edge.from()) < 0);
            losses.note("edges from what is no task, such as an allocation", outside);
        }
        return losses.words("a command script");
    }

    public static Optional<String> ofDeps(Graph graph, Settings settings) {
        Losses losses = new Losses(graph);
        for (Task task : graph.tasks()) {
            for (TaskOption.Use use : TaskOption.of(task)) {
                losses.note("--" + use.option().key(), !IN_DEPS.contains(use.option()), task.name());
            }
        }
        losses.note("get and put", graph.ops().stream().anyMatch(Op.Access.class::isInstance));
        losses.note(
                "scopes, runs and map edits, but for the edges that they gave",
                graph.capture() == null && graph.ops().size() > graph.tasks().size());
        for (String key : settings.withThatOf(Setting.RUNTIME, Settings.DEFAULT)
                .changedFrom(Settings.DEFAULT)
                .keySet()) {
            losses.note("settings", true, key);
        }
        return losses.words("a deps.json");
    }

    private void note(String what, boolean isLost, String... whose) {
        if (isLost) {
            Collections.addAll(lost.computeIfAbsent(what, unused -> new ArrayList<>()), whose);
        }
    }

    private Optional<String> words(String format) {
        StringJoiner all = new StringJoiner("; ", format + " cannot hold ", "");
        lost.forEach((what, whose) -> {
            String more = whose.size() > 1 ? " and " + (whose.size() - 1) + " more" : "";
            all.add(what + (whose.isEmpty() ? "" : " (" + whose.get(0) + more + ")"));
        });
        return lost.isEmpty() ? Optional.empty() : Optional.of(all.toString());
    }
}
