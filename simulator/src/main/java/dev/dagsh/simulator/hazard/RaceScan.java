package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Promises;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Finds every pair of tasks that race, each once, under its gravest {@link Concern}. */
final class RaceScan implements Ancestry.Visitor {
    /**
     * Some earlier tasks, by label, that made one use of a buffer and race with one access of a later task.
     *
     * @param certain false if their overlap could not be decided. The pairs may also be in a milder finding
     */
    record Finding(
            Concern concern,
            boolean certain,
            Use earlierUse,
            RoaringBitmap earlier,
            int later,
            Argument access,
            Use laterUse) {
        Finding of(RoaringBitmap some) {
            return new Finding(concern, certain, earlierUse, some, later, access, laterUse);
        }
    }

    /** The host dispatches nothing of a run until the one before has ended, so runs share no history. */
    private record Key(int run, Tensor tensor) {}

    /** A buffer that some task writes, from its first access to its last. */
    private static final class Buffer {
        final List<View> written = new ArrayList<>(1);
        final List<View> read = new ArrayList<>(1);
        int firstTask = -1;
        int lastTask;
        private @Nullable BufferHistory writes;
        private @Nullable BufferHistory reads;

        BufferHistory history(boolean ofWrites) {
            if (writes == null || reads == null) {
                writes = new BufferHistory(written);
                reads = new BufferHistory(read);
            }
            return ofWrites ? writes : reads;
        }
    }

    private final Promises promises;
    private final List<Task> tasks;
    private final Predicate<Tensor> trusted;
    private final Ancestry ancestry;
    private final Consumer<Finding> listener;
    private final Comparisons comparisons = new Comparisons();
    private final Map<Key, Buffer> buffers = new HashMap<>();

    /** Refuses a capture that does not record its views. */
    RaceScan(Promises promises, Ancestry ancestry, Consumer<Finding> listener) {
        this.promises = promises;
        this.tasks = promises.graph().tasks();
        this.trusted = OptOuts.trusted(promises);
        this.ancestry = ancestry;
        this.listener = listener;
        findSharedBuffers();
    }

    private void findSharedBuffers() {
        for (int task = 0; task < tasks.size(); task++) {
            for (Argument argument : tasks.get(task).arguments()) {
                if (Access.touches(tasks.get(task), argument)) {
                    Buffer buffer = buffers.computeIfAbsent(key(task, argument), unseen -> new Buffer());
                    (argument.tag().writes() ? buffer.written : buffer.read).add(argument.view());
                    buffer.firstTask = buffer.firstTask < 0 ? task : buffer.firstTask;
                    buffer.lastTask = task;
                }
            }
        }
        buffers.values().removeIf(buffer -> buffer.written.isEmpty() || buffer.firstTask == buffer.lastTask);
    }

    @Override
    public void visit(int number, RoaringBitmap ancestors) {
        Task task = tasks.get(number);
        List<Argument> accesses = task.arguments().stream()
                .filter(argument -> Access.touches(task, argument) && buffers.containsKey(key(number, argument)))
                .toList();
        if (accesses.isEmpty()) {
            return;
        }
        String family = task.family();
        Function<Argument, Use> use = access -> new Use(access.tag(), promises.isManual(number), family);
        List<Finding> conflicts = new ArrayList<>();
        accesses.forEach(access -> addConflicts(number, access, use.apply(access), ancestors, conflicts));
        reportUnordered(conflicts, ancestors);
        for (Argument access : accesses) {
            buffer(number, access)
                    .history(access.tag().writes())
                    .add(access.view(), use.apply(access), ancestry.label(number));
        }
        for (Argument access : accesses) {
            buffers.computeIfPresent(key(number, access), (same, it) -> it.lastTask == number ? null : it);
        }
    }

    private void addConflicts(int task, Argument access, Use use, RoaringBitmap ancestors, List<Finding> conflicts) {
        Buffer buffer = buffer(task, access);
        Rivals rivals = new Rivals(access.view(), ancestors, comparisons);
        buffer.history(true).find(rivals, this::argumentsOf);
        if (access.tag().writes()) {
            buffer.history(false).find(rivals, this::argumentsOf);
        }
        for (boolean certain : new boolean[] {true, false}) {
            (certain ? rivals.certain : rivals.undecided).forEach((earlier, labels) -> {
                Concern concern =
                        Concern.of(earlier, use, trusted.test(access.view().tensor()));
                conflicts.add(new Finding(concern, certain, earlier, labels, task, access, use));
            });
        }
    }

    private void reportUnordered(List<Finding> conflicts, RoaringBitmap ancestors) {
        conflicts.sort((a, b) ->
                a.concern == b.concern ? Boolean.compare(b.certain, a.certain) : a.concern.compareTo(b.concern));
        RoaringBitmap counted = new RoaringBitmap();
        RoaringBitmap doubted = new RoaringBitmap();
        for (Finding conflict : conflicts) {
            RoaringBitmap racing = RoaringBitmap.andNot(conflict.earlier, ancestors);
            racing.andNot(counted);
            if (!conflict.certain) {
                racing.andNot(doubted);
            }
            if (!racing.isEmpty()) {
                (conflict.certain ? counted : doubted).or(racing);
                listener.accept(conflict.of(racing));
            }
        }
    }

    /** The first race between two tasks that is at least so grave. */
    Optional<Race> race(int earlier, int later, Concern least) {
        return Race.between(
                tasks.get(earlier),
                tasks.get(later),
                (first, second) -> Concern.of(
                                new Use(first.tag(), promises.isManual(earlier), ""),
                                new Use(second.tag(), promises.isManual(later), ""),
                                trusted.test(second.view().tensor()))
                        .isAtLeast(least));
    }

    private Key key(int task, Argument access) {
        return new Key(promises.run(task), access.view().tensor());
    }

    private Buffer buffer(int task, Argument access) {
        return Objects.requireNonNull(buffers.get(key(task, access)));
    }

    private List<Argument> argumentsOf(int label) {
        return tasks.get(ancestry.task(label)).arguments();
    }
}
