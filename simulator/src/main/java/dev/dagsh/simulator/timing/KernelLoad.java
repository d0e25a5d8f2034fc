package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.routine.program.Durations;
import dev.dagsh.runtime.routine.program.Machine;
import dev.dagsh.runtime.routine.program.RunContext;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The work that the tasks of one kernel have for the cores.
 *
 * @param busyNanos the sum over each core of each block
 */
public record KernelLoad(String kernel, int tasks, long blocks, double busyNanos) {
    /** In the order of the kernels' first submits. A task counts once, however many ranks have it. */
    public static List<KernelLoad> of(GraphScene scene) {
        RunContext run = new Machine(scene.settings(), List.of(scene.plan())).addChip();
        Durations durations = new Durations(run);
        Map<String, KernelLoad> loads = new LinkedHashMap<>();
        for (int task = 0; task < run.tasks(); task++) {
            String kernel = run.task(task).family();
            boolean takesCores = !run.onChip() || run.task(task).on() != Shape.DUMMY;
            loads.merge(
                    kernel,
                    new KernelLoad(kernel, 1, takesCores ? run.blocks(task) : 0, durations.busyNanos(task)),
                    KernelLoad::plus);
        }
        return List.copyOf(loads.values());
    }

    /** The same as microseconds by kernel. */
    public static Map<String, Double> busyUs(GraphScene scene) {
        Map<String, Double> busy = new LinkedHashMap<>();
        of(scene).forEach(load -> busy.put(load.kernel, load.busyNanos / 1000));
        return busy;
    }

    private KernelLoad plus(KernelLoad other) {
        return new KernelLoad(kernel, tasks + other.tasks, blocks + other.blocks, busyNanos + other.busyNanos);
    }
}
