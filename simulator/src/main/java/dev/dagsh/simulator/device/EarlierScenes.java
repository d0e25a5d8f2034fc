package dev.dagsh.simulator.device;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Sleep;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/**
 * The other tests of a process whose memory is recycled: a chain and a fan, at three sizes, on each chip runtime. Each
 * is really run, once, when first needed, and its arena is kept as it ended.
 */
final class EarlierScenes {
    /** One scene's arena. Past its end, the block was never touched. */
    static final class Leavings {
        final String scene;
        private final long[] cells;

        private Leavings(String scene, long[] cells) {
            this.scene = scene;
            this.cells = cells;
        }

        long at(int address) {
            return address < cells.length ? cells[address] : 0;
        }
    }

    static final List<Leavings> LEAVINGS = runAll();

    private EarlierScenes() {}

    private static List<Leavings> runAll() {
        List<Leavings> all = new ArrayList<>();
        for (int tasks : new int[] {4, 16, 64}) {
            for (String runtime : List.of("hbg", "tmr")) {
                Settings settings = Settings.DEFAULT.with(Setting.RUNTIME, runtime);
                String size = " of " + tasks + " tasks on " + runtime;
                all.add(new Leavings("a chain" + size, run(graph(tasks, true), settings)));
                all.add(new Leavings("a fan" + size, run(graph(tasks, false), settings)));
            }
        }
        return List.copyOf(all);
    }

    private static GraphBuilder graph(int tasks, boolean chain) {
        GraphBuilder graph = new GraphBuilder();
        for (int task = 0; task < tasks; task++) {
            graph.submit(Task.builder("t" + task)
                    .after(task == 0 ? List.of() : List.of("t" + (chain ? task - 1 : 0)))
                    .on(List.of(Shape.AIC, Shape.AIV, Shape.MIX).get(task % 3))
                    .blocks(1 + task % 4)
                    .earlyResolve(chain)
                    .build());
        }
        return graph;
    }

    /** Round-robin, to the end. */
    private static long[] run(GraphBuilder graph, Settings settings) {
        GraphModel model = new GraphModel(Plan.of(graph.build(), settings), settings);
        Sleep sleep = model.memory().sleep();
        for (int actor = -1; !sleep.allHaveLeft(); ) {
            actor = sleep.awake().after(actor);
            sleep.enter(actor);
            model.actors().get(actor).step();
        }
        return model.arena();
    }
}
