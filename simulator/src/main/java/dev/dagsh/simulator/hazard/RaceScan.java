package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Promises;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.simulator.hazard.BufferHistory.Use;
import dev.dagsh.simulator.hazard.BufferHistory.Users;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Finds every pair of tasks that race, each once: as a hazard if it is one on any buffer, and else as unchecked. */
final class RaceScan {
    /** Some earlier tasks, by label, that made one use of a buffer and race with one access of a later task. */
    record Finding(boolean hazard, Use earlierUse, RoaringBitmap earlier, int later, Argument access, Use laterUse) {}

    interface Listener {
        void found(Finding finding);
    }

    /** A buffer that some task writes, from its first access to its last. */
    private static final class Buffer {
        final List<View> views = new ArrayList<>(2);
        boolean written;
        int firstTask = -1;
        int lastTask;

        @Nullable
        BufferHistory history;

        BufferHistory history() {
            if (history == null) {
                history = new BufferHistory(new LinkedHashSet<>(views));
            }
            return history;
        }
    }

    private final Promises promises;
    private final List<Task> tasks;
    private final Predicate<Tensor> trusted;
    private final Ancestry ancestry;
    private final Map<Tensor, Buffer> buffers = new HashMap<>();

    RaceScan(Promises promises) {
        this.promises = promises;
        this.tasks = promises.graph().tasks();
        this.trusted = OptOuts.trusted(promises);
        this.ancestry = new Ancestry(promises);
    }

    int task(int label) {
        return ancestry.task(label);
    }

    boolean isTrusted(Tensor tensor) {
        return trusted.test(tensor);
    }

    /** Reports the findings in the order of the later task. Can be called once. */
    void run(Listener listener) {
        findSharedBuffers();
        for (int task = 0; task < tasks.size(); task++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            visit(task, ancestry.visit(task), listener);
        }
    }

    private void findSharedBuffers() {
        for (int task = 0; task < tasks.size(); task++) {
            for (Argument argument : tasks.get(task).arguments()) {
                if (Access.counts(argument)) {
                    Buffer buffer = buffers.computeIfAbsent(argument.view().tensor(), unseen -> new Buffer());
                    buffer.views.add(argument.view());
                    buffer.written |= argument.tag().writes();
                    buffer.firstTask = buffer.firstTask < 0 ? task : buffer.firstTask;
                    buffer.lastTask = task;
                }
            }
        }
        buffers.values().removeIf(buffer -> !buffer.written || buffer.firstTask == buffer.lastTask);
    }

    private void visit(int task, RoaringBitmap ancestors, Listener listener) {
        List<Argument> accesses = tasks.get(task).arguments().stream()
                .filter(argument -> Access.counts(argument)
                        && buffers.containsKey(argument.view().tensor()))
                .toList();
        List<Use> uses = accesses.stream().map(access -> use(task, access)).toList();
        List<Finding> conflicts = new ArrayList<>();
        for (int i = 0; i < accesses.size(); i++) {
            Use use = uses.get(i);
            for (Users users : buffer(use).history().conflicts(accesses.get(i), ancestors, this::argumentsOf)) {
                boolean hazard = use.trusting()
                        && users.use().trusting()
                        && use.run() == users.use().run();
                conflicts.add(new Finding(hazard, users.use(), users.labels(), task, accesses.get(i), use));
            }
        }
        reportUnordered(conflicts, ancestors, listener);
        uses.forEach(use -> buffer(use).history().add(use, ancestry.label(task)));
        uses.forEach(
                use -> buffers.computeIfPresent(use.view().tensor(), (same, it) -> it.lastTask == task ? null : it));
    }

    private static void reportUnordered(List<Finding> conflicts, RoaringBitmap ancestors, Listener listener) {
        conflicts.sort((a, b) -> Boolean.compare(b.hazard(), a.hazard()));
        RoaringBitmap counted = new RoaringBitmap();
        for (Finding conflict : conflicts) {
            RoaringBitmap racing = RoaringBitmap.andNot(conflict.earlier(), ancestors);
            racing.andNot(counted);
            if (!racing.isEmpty()) {
                counted.or(racing);
                listener.found(new Finding(
                        conflict.hazard(),
                        conflict.earlierUse(),
                        racing,
                        conflict.later(),
                        conflict.access(),
                        conflict.laterUse()));
            }
        }
    }

    private Use use(int task, Argument access) {
        boolean trusting =
                !promises.isManual(task) && trusted.test(access.view().tensor());
        return new Use(
                access.view(),
                access.tag().writes(),
                trusting,
                promises.run(task),
                tasks.get(task).family());
    }

    private Buffer buffer(Use use) {
        return Objects.requireNonNull(buffers.get(use.view().tensor()));
    }

    private List<Argument> argumentsOf(int label) {
        return tasks.get(ancestry.task(label)).arguments();
    }
}
