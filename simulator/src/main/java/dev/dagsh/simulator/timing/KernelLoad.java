package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.routine.program.Durations;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The work that the tasks of one kernel have for the cores.
 *
 * @param busyNanos the sum over each core of each block
 */
public record KernelLoad(String kernel, int tasks, long blocks, double busyNanos) {
    /** In the order of the kernels' first submits. */
    public static List<KernelLoad> of(RunContext run) {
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

    private KernelLoad plus(KernelLoad other) {
        return new KernelLoad(kernel, tasks + other.tasks, blocks + other.blocks, busyNanos + other.busyNanos);
    }
}
