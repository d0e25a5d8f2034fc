package dev.dagsh.simulator.diagnose.hunt;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The settings that a scene is hunted under: its own, and then one hostile change at a time, as together they hide faults. */
final class Conditions {
    private static final int EARLY_QUEUE = 2;
    private static final int WINDOW = 4;
    private static final int HEAPS = 3;
    private static final long KIB = 1024;

    private Conditions() {}

    static List<Settings> of(GraphScene scene) {
        Settings given = scene.settings();
        List<Settings> all = new ArrayList<>(List.of(given));
        if (given.runtime() != RuntimeKind.HOST) {
            all.add(given.with(Setting.MEMORY, "recycled"));
            int tasks = scene.graph().tasks().size();
            // Too few tasks to fill the queue or the window would only run as given again.
            if (tasks > EARLY_QUEUE) {
                all.add(given.with(Setting.EARLY_QUEUE, Integer.toString(EARLY_QUEUE)));
            }
            if (given.runtime() == RuntimeKind.TMR && tasks >= WINDOW) {
                all.add(given.with(Setting.WINDOW, Integer.toString(WINDOW)));
            }
            if (given.schedulers() > 1) {
                all.add(given.with(Setting.SCHEDULERS, "1"));
            }
            if (given.runtime() == RuntimeKind.TMR) {
                all.addAll(tightHeaps(scene));
            }
        }
        return all.stream().distinct().toList();
    }

    /** One run tells, since whether a graph fits does not depend on the order of its steps. */
    static boolean fits(GraphScene scene, Settings condition) {
        return new Runner(scene.with(condition)).trial(0).faultKind() != FaultKind.CAPACITY;
    }

    /** The smallest few that the graph fits, of 1, 1.5, 2, 3, 4, 6... times the most that one task allocates. */
    private static List<Settings> tightHeaps(GraphScene scene) {
        long[] sizes = scene.graph().tasks().stream()
                .mapToLong(Conditions::kibAllocatedBy)
                .toArray();
        long largest = LongStream.of(sizes).max().orElse(0);
        // A heap that holds everything at once never wraps.
        double most =
                Math.min(LongStream.of(sizes).asDoubleStream().sum(), (double) largestHeap(scene.settings()) / KIB);
        return LongStream.iterate(largest, kib -> kib > 0 && kib < most, kib -> 2 * kib)
                .flatMap(kib -> LongStream.of(kib, kib + kib / 2))
                .filter(kib -> kib < most)
                .distinct()
                .mapToObj(kib -> scene.settings().with(Setting.HEAP, kib + "KiB"))
                .filter(heap -> fits(scene, heap))
                .limit(HEAPS)
                .toList();
    }

    private static long largestHeap(Settings settings) {
        return IntStream.range(0, Settings.RINGS)
                .mapToLong(settings::heapBytes)
                .max()
                .orElseThrow();
    }

    private static long kibAllocatedBy(Task task) {
        return task.allocations().stream()
                .mapToLong(tensor -> (tensor.bytes() + KIB - 1) / KIB)
                .sum();
    }
}
