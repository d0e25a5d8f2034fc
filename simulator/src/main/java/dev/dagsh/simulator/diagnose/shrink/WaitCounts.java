package dev.dagsh.simulator.diagnose.shrink;

import dev.dagsh.runtime.graph.CounterUse;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Task;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a cut graph's waits in step with its signals. A wait goes on asking for the same tasks' signals, however many
 * blocks those have left. Otherwise nearly every cut would hang, and for a reason of its own.
 */
final class WaitCounts {
    private record Signal(Task task, CounterUse use) {}

    private final Map<String, List<Signal>> signalsBefore;
    private final Graph after;
    private final int ranks;

    private WaitCounts(Graph before, Graph after, int ranks) {
        this.after = after;
        this.ranks = ranks;
        signalsBefore = before.tasks().stream()
                .flatMap(task -> task.asDispatched().counterUses().stream()
                        .filter(use -> !use.isWait())
                        .map(use -> new Signal(task, use)))
                .collect(Collectors.groupingBy(signal -> signal.use.counter()));
    }

    /** A wait that has nothing left to ask for goes, and so does a signal that nobody waits for. */
    static Graph fitted(Graph before, Graph after, int ranks) {
        WaitCounts counts = new WaitCounts(before, after, ranks);
        Graph recounted = GraphCuts.changing(
                after,
                task -> task.toBuilder()
                        .counterUses(task.counterUses().stream()
                                .flatMap(use -> counts.recounted(task, use))
                                .toList())
                        .build());
        Set<String> awaited = recounted.tasks().stream()
                .flatMap(task -> task.counterUses().stream())
                .filter(CounterUse::isWait)
                .map(CounterUse::counter)
                .collect(Collectors.toSet());
        return GraphCuts.changing(
                recounted,
                task -> task.toBuilder()
                        .counterUses(task.counterUses().stream()
                                .filter(use -> awaited.contains(use.counter()))
                                .toList())
                        .build());
    }

    private Stream<CounterUse> recounted(Task waiter, CounterUse use) {
        if (!use.isWait()) {
            return Stream.of(use);
        }
        long count = use.count();
        for (int receiver = 0; receiver < ranks; receiver++) {
            for (int sender = 0; sender < ranks && waiter.isOn(receiver); sender++) {
                if (use.joins(receiver, sender, ranks)) {
                    count = Math.min(count, left(use, sender, receiver));
                }
            }
        }
        return count == 0 ? Stream.of() : Stream.of(new CounterUse(use.counter(), use.peer(), (int) count));
    }

    /** The blocks that are left of the signals that the wait needed, and as many more as those fell short by. */
    private long left(CounterUse wait, int sender, int receiver) {
        long missing = wait.count();
        long left = 0;
        for (Signal signal : signalsBefore.getOrDefault(wait.counter(), List.of())) {
            if (missing > 0 && signal.task.isOn(sender) && signal.use.joins(sender, receiver, ranks)) {
                missing -= signal.task.blocks();
                int number = after.indexOf(signal.task.name());
                left += number < 0 ? 0 : after.tasks().get(number).blocks();
            }
        }
        return left + Math.max(0, missing);
    }
}
