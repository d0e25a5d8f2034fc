package dev.dagsh.simulator.hazard.waits;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A small seeded graph with signals and waits that mostly add up, and now and then each other thing that can hang. */
final class WaitingGraph {
    private static final List<String> CORES =
            List.of("aiv", "aiv", "aiv", "aic", "aic", "aic", "mix", "aic+aiv0", "aiv0+aiv1", "dummy");

    private final Random random;
    private final GraphBuilder graph = new GraphBuilder();
    private final boolean tmr;
    private final int ranks;
    private final List<TaskBuilder> tasks = new ArrayList<>();

    WaitingGraph(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        tmr = oneIn(3);
        ranks = !tmr && oneIn(3) ? 2 : 1;
    }

    GraphScene scene() {
        graph.declare(Tensor.parse("K:4"));
        for (int count = 2 + random.nextInt(ranks == 1 ? 4 : 2); tasks.size() < count; ) {
            tasks.add(task(tasks.size()));
        }
        for (int counter = random.nextInt(2); counter >= 0; counter--) {
            exchange("c" + counter);
        }
        for (TaskBuilder task : tasks) {
            graph.submit(task.build());
            if (tmr && oneIn(6)) {
                graph.access(new Op.Access(graph.view("K"), oneIn(2)));
            }
        }
        Settings settings = Settings.DEFAULT
                .with(Setting.RUNTIME, tmr ? "tmr" : "hbg")
                .with(Setting.RANKS, "" + ranks)
                .with(Setting.CLUSTERS, ranks == 1 && oneIn(6) ? "2" : "1");
        return new GraphScene(graph.build(), settings);
    }

    private TaskBuilder task(int number) {
        TaskBuilder task = TaskOption.ON.apply(Task.builder("t" + number), CORES.get(random.nextInt(CORES.size())));
        task.blocks(oneIn(3) ? 2 : 1).earlyResolve(oneIn(3));
        // Only two vector blocks make a cohort that one cluster holds.
        task.syncStart(task.build().on() == Shape.AIV && oneIn(2));
        IntStream.range(0, number).filter(earlier -> oneIn(3)).forEach(earlier -> task.after("t" + earlier));
        if (tmr && oneIn(4)) {
            task.argument(Tag.INOUT, graph.view("K"));
        }
        if (task.build().on() != Shape.DUMMY && oneIn(12)) {
            TaskOption.BARRIER.apply(task, oneIn(2) ? "cores" : "blocks");
        }
        if (oneIn(30)) {
            TaskOption.SKIPPED.apply(task, "true");
        }
        if (ranks > 1 && oneIn(8)) {
            TaskOption.RANK.apply(task, "" + random.nextInt(ranks));
        }
        return task;
    }

    private void exchange(String counter) {
        TaskBuilder sender = withKernel();
        TaskBuilder waiter = withKernel();
        TaskOption.SIGNAL.apply(sender, counter);
        TaskOption.WAIT
                .apply(waiter, counter + ":" + (oneIn(5) ? 1 : sender.build().blocks()))
                .deferred(oneIn(3));
    }

    private TaskBuilder withKernel() {
        TaskBuilder task = tasks.get(random.nextInt(tasks.size()));
        return task.build().on() == Shape.DUMMY ? task.on(Shape.AIV) : task;
    }

    private boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }
}
