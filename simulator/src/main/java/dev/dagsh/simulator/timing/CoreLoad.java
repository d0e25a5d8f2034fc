package dev.dagsh.simulator.timing;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.routine.program.Durations;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.List;

/**
 * The work that a graph has for one type of core.
 *
 * @param type {@code aic}, {@code aiv} or {@code worker}
 * @param busyNanos the sum over all its blocks
 */
public record CoreLoad(String type, int count, double busyNanos) {
    private static final int AIC = 0b001;
    private static final int AIVS = 0b110;

    public static List<CoreLoad> of(RunContext run) {
        if (!run.onChip()) {
            return List.of(new CoreLoad("worker", run.settings().workers(), busyNanos(run, 1)));
        }
        int clusters = run.settings().clusters();
        return List.of(
                new CoreLoad("aic", clusters, busyNanos(run, AIC)),
                new CoreLoad("aiv", 2 * clusters, busyNanos(run, AIVS)));
    }

    private static double busyNanos(RunContext run, int ofType) {
        Durations durations = new Durations(run);
        double busy = 0;
        for (int number = 0; number < run.tasks(); number++) {
            Task task = run.task(number);
            for (int lanes = run.onChip() ? task.lanes() & ofType : ofType; lanes != 0; lanes &= lanes - 1) {
                for (int block = 0; block < run.blocks(number); block++) {
                    busy += durations.nanos(number, block, Integer.numberOfTrailingZeros(lanes));
                }
            }
        }
        return busy;
    }
}
