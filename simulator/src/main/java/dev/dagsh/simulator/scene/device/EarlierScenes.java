package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskBuilder;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.strategy.Dice;
import dev.dagsh.simulator.run.strategy.RoundRobin;
import java.util.ArrayList;
import java.util.List;

/**
 * The other tests of a process whose memory is recycled: a fixed irregular graph at each of five sizes, on each chip
 * runtime. Each is really run, once, when first needed, and its arena is kept as it ended.
 */
final class EarlierScenes {
    /** A pool splits the blocks that it gets back, so a new arena begins at one of this many places in an old one. */
    private static final int PLACES = 16;

    /** One scene's arena, from some place on. Past its end, the memory was never touched. */
    static final class Leavings {
        final String scene;
        private final long[] cells;
        private final int from;

        private Leavings(String scene, long[] cells, int from) {
            this.scene = scene;
            this.cells = cells;
            this.from = from;
        }

        long at(int address) {
            return address < cells.length - from ? cells[from + address] : 0;
        }
    }

    static final List<Leavings> LEAVINGS = runAll();

    private EarlierScenes() {}

    private static List<Leavings> runAll() {
        List<Leavings> all = new ArrayList<>();
        for (int tasks = 16; tasks <= 256; tasks *= 2) {
            for (String runtime : List.of("hbg", "tmr")) {
                long[] arena = run(
                        graph(tasks),
                        Settings.DEFAULT.with(Setting.RUNTIME, runtime).with(Setting.CLUSTERS, "8"));
                for (int place = 0; place < PLACES; place++) {
                    all.add(new Leavings(tasks + " tasks on " + runtime, arena, place * arena.length / PLACES));
                }
            }
        }
        return List.copyOf(all);
    }

    private static GraphBuilder graph(int tasks) {
        Dice dice = new Dice();
        dice.reseed(tasks);
        GraphBuilder graph = new GraphBuilder();
        for (int number = 0; number < tasks; number++) {
            TaskBuilder task = Task.builder("t" + number)
                    .on(Shape.values()[dice.below(Shape.values().length)])
                    .blocks(1 + dice.below(4))
                    .earlyResolve(dice.below(2) == 0);
            for (int producers = Math.min(number, dice.below(3)); producers > 0; producers--) {
                task.after("t" + dice.below(number));
            }
            graph.submit(task.build());
        }
        return graph;
    }

    /** Round-robin, to the end. */
    private static long[] run(GraphBuilder graph, Settings settings) {
        GraphModel model = new GraphModel(Plan.of(graph.build(), settings), settings);
        new Run(model, settings).finish(new RoundRobin());
        return model.arena();
    }
}
