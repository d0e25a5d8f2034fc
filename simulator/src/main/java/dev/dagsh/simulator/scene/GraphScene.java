package dev.dagsh.simulator.scene;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.device.GraphModel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A graph, to be run on the runtime that the settings name. */
public final class GraphScene implements Scene {
    private final Graph graph;
    private final Settings settings;
    private @Nullable Plan plan;

    public GraphScene(Graph graph, Settings settings) {
        this.graph = graph;
        this.settings = settings;
    }

    public Graph graph() {
        return graph;
    }

    /** Worked out once, for all of the scene's models. */
    public synchronized Plan plan() {
        if (plan == null) {
            graph.requireRunnable();
            plan = Plan.of(graph, settings);
        }
        return plan;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public GraphScene with(Settings changed) {
        return new GraphScene(graph, changed);
    }

    @Override
    public String hash() {
        return graph.hash();
    }

    /** Kernels are the user's code, which may belong to one thread. */
    @Override
    public boolean parallel() {
        return graph.tasks().stream().allMatch(task -> task.kernel() == null);
    }

    @Override
    public void forget() {
        kernelScopes().forEach(Kernel.Scope::forget);
    }

    @Override
    public Optional<String> outerVariables() {
        return kernelScopes().stream()
                .map(Kernel.Scope::written)
                .reduce((one, other) -> (one.isEmpty() || other.isEmpty()) ? one + other : one + ", " + other);
    }

    private List<Kernel.Scope> kernelScopes() {
        return graph.tasks().stream()
                .flatMap(task -> Stream.ofNullable(task.kernel()))
                .map(Kernel::scope)
                .distinct()
                .toList();
    }

    @Override
    public GraphModel newModel() {
        return new GraphModel(plan(), settings);
    }

    /** The graph's own name for it, which stays when a capture's kernel names are gone, and has no rank. */
    @Override
    public String taskName(Model model, int task) {
        return ((GraphModel) model).machine().task(task).name();
    }
}
