package dev.dagsh.simulator.scene;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A random graph with random small settings, in which the user has made no mistake: cohorts fit the chip, and an
 * allocated tensor is named only while its creator's scope is open and inference is on. The window and the heap may be
 * too small.
 */
public final class GeneratedScene {
    private static final List<Tag> TAGS =
            List.of(Tag.INPUT, Tag.INPUT, Tag.INOUT, Tag.OUTPUT, Tag.OUTPUT_EXISTING, Tag.NO_DEP);

    private final Random random;
    private final GraphBuilder graph = new GraphBuilder();
    /** For each open scope, the tensors that may be named. */
    private final List<List<String>> tensors = new ArrayList<>();

    private final int clusters;
    private final int workers;
    private final int flaggedInTen;

    private GeneratedScene(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        // Now and then a chip that needs two words for a mask, and two for one scheduler's slots.
        clusters = chance(40) ? 23 : 1 + random.nextInt(4);
        workers = 1 + random.nextInt(3);
        flaggedInTen = random.nextInt(11);
    }

    public static GraphScene of(long seed, String runtime) {
        return new GeneratedScene(seed).build(runtime);
    }

    private GraphScene build(String runtime) {
        tensors.add(new ArrayList<>(List.of("K", "L")));
        tensors.get(0).forEach(name -> graph.declare(Tensor.parse(name + ":16x16:f32")));
        int tasks = 1 + random.nextInt(14);
        while (graph.tasks().size() < tasks) {
            changeScope();
            graph.submit(task(graph.tasks().size()));
        }
        Settings settings = Settings.DEFAULT
                .with(Setting.RUNTIME, runtime)
                .with(Setting.CLUSTERS, "" + clusters)
                .with(Setting.WORKERS, "" + workers)
                .with(Setting.SCHEDULERS, "" + (1 + random.nextInt(3)))
                .with(Setting.EARLY_DISPATCH, pick(List.of("on", "on", "all", "off")))
                .with(Setting.EARLY_QUEUE, pick(List.of("1", "2", "auto")))
                .with(Setting.WINDOW, pick(List.of("2", "4", "8")))
                .with(Setting.HEAP, pick(List.of("3KiB", "5KiB", "8KiB")))
                .with(Setting.MEMORY, pick(List.of("fresh", "recycled", "0xAA", "0x01")))
                .with(Setting.SANITIZE, chance(4) ? "memory" : "off");
        return new GraphScene(graph.build(), settings);
    }

    private void changeScope() {
        while (graph.scopeDepth() > 0 && chance(3)) {
            graph.endScope();
            tensors.remove(tensors.size() - 1);
        }
        if (graph.scopeDepth() == 0 && chance(15)) {
            graph.nextRun();
        }
        while (graph.scopeDepth() < 5 && chance(graph.scopeDepth() == 0 ? 2 : 5)) {
            graph.beginScope(graph.inManualScope() || chance(6));
            tensors.add(new ArrayList<>());
        }
    }

    private Task task(int number) {
        Shape shape = chance(8) ? Shape.DUMMY : pick(List.of(Shape.AIC, Shape.AIV, Shape.MIX));
        boolean cohort = chance(4);
        int width = shape == Shape.AIV ? 2 * clusters : clusters;
        TaskBuilder task = Task.builder("t" + number)
                .on(shape)
                .blocks(1 + random.nextInt(cohort ? width : chance(2) ? 1 : 3 * width))
                .syncStart(cohort)
                .earlyResolve(random.nextInt(10) < flaggedInTen)
                .deferred(chance(10));
        if (shape == Shape.MIX && chance(3)) {
            task.lanes(pick(List.of(0b011, 0b101, 0b110)));
        }
        if (chance(3)) {
            task.workers(chance(2) || workers == 1 ? List.of(random.nextInt(workers)) : List.of(workers - 1, 0));
        }
        while (number > 0 && chance(3)) {
            task.after("t" + random.nextInt(number));
        }
        for (int arguments = random.nextInt(3); arguments > 0; arguments--) {
            task.argument(pick(TAGS), graph.view(slice()));
        }
        if (chance(3)) {
            task.allocate(Tensor.parse("T" + number + ":" + 16 * (1 + random.nextInt(3)) + "x16:f32"));
            tensors.get(tensors.size() - 1).add("T" + number);
        }
        return task.build();
    }

    private String slice() {
        String tensor = pick(
                graph.inManualScope()
                        ? List.of("K", "L")
                        : tensors.stream().flatMap(List::stream).toList());
        int from = 4 * random.nextInt(4);
        String range = from + ":" + (from + 4);
        return tensor + pick(List.of("", "[" + range + "]", "[:, " + range + "]", "[::2]", ".T[" + range + "]"));
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
