package dev.dagsh.simulator.timing.advice;

import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Rewrite;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskChoice;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quoting;
import dev.dagsh.runtime.routine.chip.Work;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.KernelLoad;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The single changes that are worth a trial. Each is made just as its line would make it. */
final class Changes {
    private static final double FASTER = 0.8;

    /** The chip has four control threads, and one of them submits or resolves. */
    private static final int MOST_SCHEDULERS = 3;

    private final GraphScene scene;
    private final Graph graph;
    private final Settings settings;
    private final List<Change> changes = new ArrayList<>();

    /** By kernel, in the order of first submits. */
    private final Map<String, List<Integer>> kernels = new LinkedHashMap<>();

    private Changes(GraphScene scene) {
        this.scene = scene;
        graph = scene.graph();
        settings = scene.settings();
        for (int task = 0; task < graph.tasks().size(); task++) {
            kernels.computeIfAbsent(task(task).family(), unseen -> new ArrayList<>())
                    .add(task);
        }
    }

    /** A kernel is left out if a fifth of all its work is less than the least gain. */
    static List<Change> of(GraphScene scene, double leastGainUs) {
        Changes changes = new Changes(scene);
        KernelLoad.of(scene).stream()
                .filter(load -> load.busyNanos() * (1 - FASTER) >= 1000 * leastGainUs)
                .forEach(load -> changes.addFaster(load.kernel()));
        changes.addEarlyResolves();
        changes.addEdges();
        changes.addSettings();
        return changes.changes;
    }

    private void addFaster(String kernel) {
        String word = wordFor(kernel);
        add(
                Change.Kind.FASTER,
                edit(word, "--duration " + FASTER + "x"),
                () -> Rewrite.scaling(graph, named(word), FASTER));
    }

    /** A task is staged only if all of its producers are flagged, so a kernel is tried if it is the last that some lacks. */
    private void addEarlyResolves() {
        if (settings.runtime() == RuntimeKind.HOST || settings.earlyDispatch() != Settings.EarlyDispatch.ON) {
            return;
        }
        Set<String> lacking = new LinkedHashSet<>();
        for (int task = 0; task < graph.tasks().size(); task++) {
            Set<String> unflagged = Arrays.stream(scene.plan().producers(task))
                    .filter(producer -> !Work.isFlagged(task(producer), settings))
                    .mapToObj(producer -> task(producer).family())
                    .collect(Collectors.toSet());
            // On tmr a producer that is gone by the submit does not count, flagged or not.
            if (unflagged.size() == 1 || settings.runtime() == RuntimeKind.TMR) {
                unflagged.stream().sorted().forEach(lacking::add);
            }
        }
        for (String kernel : lacking) {
            String word = wordFor(kernel);
            add(
                    Change.Kind.EARLY_RESOLVE,
                    edit(word, "--early-resolve"),
                    () -> Rewrite.changing(
                            graph,
                            named(word),
                            task -> task.toBuilder().earlyResolve(true).build()));
        }
    }

    private void addEdges() {
        for (IdleEdges.Group group : IdleEdges.of(scene)) {
            String consumers = wordFor(group.consumerKernel());
            String producers = wordFor(group.producerKernel());
            if (group.isAll()
                    && standsFor(consumers, group.consumerKernel())
                    && standsFor(producers, group.producerKernel())) {
                add(
                        Change.Kind.EDGE,
                        edit(consumers, notAfter(producers)),
                        () -> Rewrite.withoutEdges(graph, settings, named(consumers), named(producers)));
            } else {
                String line = group.producers().entrySet().stream()
                        .map(into -> edit(into.getKey(), notAfter(String.join(",", into.getValue()))))
                        .collect(Collectors.joining("; "));
                add(Change.Kind.EDGE, line, () -> Rewrite.withoutEdges(graph, settings, group.producers()));
            }
        }
    }

    /** The size of the chip and the costs are not the user's to choose, and {@code early-dispatch all} is no real mode. */
    private void addSettings() {
        if (settings.runtime() == RuntimeKind.HOST) {
            set(Setting.WORKERS, Long.toString(2L * settings.workers()));
            return;
        }
        set(Setting.EARLY_DISPATCH, settings.earlyDispatch() == Settings.EarlyDispatch.OFF ? "on" : "off");
        set(Setting.PENDING_SLOTS, "on");
        for (int count = 1; count <= Math.min(MOST_SCHEDULERS, settings.clusters()); count++) {
            if (count != settings.schedulers()) {
                set(Setting.SCHEDULERS, Integer.toString(count));
            }
        }
        if (settings.runtime() == RuntimeKind.TMR
                && IntStream.range(0, Settings.RINGS)
                        .anyMatch(ring -> settings.window(ring) <= graph.tasks().size())) {
            set(Setting.WINDOW, doubled(Resource.WINDOW));
        }
        if (settings.runtime() == RuntimeKind.TMR
                && graph.tasks().stream().anyMatch(task -> !task.allocations().isEmpty())) {
            set(Setting.HEAP, doubled(Resource.HEAP));
        }
    }

    private String doubled(Resource resource) {
        return resource.value(IntStream.range(0, Settings.RINGS)
                .mapToLong(ring -> 2 * resource.size(settings, ring))
                .toArray());
    }

    private void set(Setting setting, String value) {
        try {
            Settings changed = settings.with(setting, value);
            if (!changed.equals(settings)) {
                changes.add(new Change(
                        Change.Kind.SETTING, "set " + setting.key() + " " + value, () -> scene.with(changed)));
            }
        } catch (BadInputException e) {
            // The setting is at its limit, and so there is nothing to try.
        }
    }

    private void add(Change.Kind kind, String line, Supplier<Graph> changed) {
        changes.add(new Change(kind, line, () -> new GraphScene(changed.get(), settings)));
    }

    /** A kernel that has no name and one task goes by the name of that task. */
    private String wordFor(String kernel) {
        List<Integer> tasks = Objects.requireNonNull(kernels.get(kernel));
        Task first = task(tasks.get(0));
        return tasks.size() == 1 && first.kernelName() == null ? first.name() : kernel;
    }

    /** A word can also be the name of one task, or a part of the name of a mix kernel. */
    private boolean standsFor(String word, String kernel) {
        return TaskChoice.of(graph, word)
                .tasks()
                .equals(Objects.requireNonNull(kernels.get(kernel)).stream()
                        .map(this::task)
                        .toList());
    }

    private Set<String> named(String word) {
        return TaskChoice.of(graph, word).names();
    }

    private Task task(int number) {
        return graph.tasks().get(number);
    }

    private static String notAfter(String producers) {
        return "--not-after" + (producers.startsWith("-") ? "=" : " ") + Quoting.word(producers);
    }

    private static String edit(String target, String options) {
        return target.startsWith("-")
                ? "edit " + options + " -- " + Quoting.word(target)
                : "edit " + Quoting.word(target) + " " + options;
    }
}
