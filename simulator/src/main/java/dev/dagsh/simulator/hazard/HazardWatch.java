package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.graph.Promises;
import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.TensorMap;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Follows a growing graph, and finds a hazard as soon as its second task is submitted. It compares a task only with
 * the accesses that no later write has covered, so it finds the first hazard on each element and not every pair.
 *
 * <p>Its work is bounded by a constant for each task. Where a large graph would take more, it skips tasks: what it
 * names is a hazard, unless it is not {@linkplain Race#certain certain}, but only {@link GraphCheck} finds them all.
 */
public final class HazardWatch {
    private static final long STEPS_AT_FIRST = 4_000_000;
    private static final long STEPS_A_TASK = 64;

    private record Key(int run, Tensor tensor) {}

    private final Promises promises;
    private final Predicate<Tensor> trusted;
    private final ExactOverlap overlap = new ExactOverlap();

    // Each buffer has two keys in the map: an even one for its writes, and the next for its reads.
    private final TensorMap uncovered = new TensorMap();
    private final Object2IntOpenHashMap<Key> writeKeys = new Object2IntOpenHashMap<>();
    private final List<View> views = new ArrayList<>();
    private final IntArrayList owners = new IntArrayList();
    private final IntArrayList found = new IntArrayList();

    /** For each task so far, the latest task that it was shown to be an ancestor of. */
    private final IntArrayList ancestorOf = new IntArrayList();

    private long stepsLeft = STEPS_AT_FIRST;

    /** Refuses a capture that does not record its views. */
    public HazardWatch(Promises promises) {
        this.promises = promises;
        this.trusted = OptOuts.trusted(promises);
    }

    /** Goes on through the tasks that it has not seen, as far as the first that has a hazard with an earlier one. */
    public Optional<Race> next() {
        List<Task> tasks = promises.graph().tasks();
        while (ancestorOf.size() < tasks.size()) {
            int task = ancestorOf.size();
            ancestorOf.add(-1);
            stepsLeft += STEPS_A_TASK;
            int rival = promises.isManual(task) ? -1 : visit(task, tasks.get(task));
            Optional<Race> race = rival < 0 ? Optional.empty() : race(tasks.get(rival), tasks.get(task));
            if (race.isPresent()) {
                return race;
            }
        }
        return Optional.empty();
    }

    private Optional<Race> race(Task earlier, Task later) {
        return Race.between(earlier, later, (first, second) -> isTrusting(first) && isTrusting(second));
    }

    private boolean isTrusting(Argument access) {
        return access.tag() != Tag.NO_DEP && trusted.test(access.view().tensor());
    }

    private int visit(int number, Task task) {
        IntArrayList rivals = new IntArrayList();
        for (Argument access : task.arguments()) {
            View view = access.view();
            if (!Access.touches(task, access) || !isTrusting(access)) {
                continue;
            }
            int writes = writeKeys.computeIfAbsent(
                    new Key(promises.run(number), view.tensor()), unseen -> 2 * writeKeys.size());
            for (int key = writes; key <= (access.tag().writes() ? writes + 1 : writes) && stepsLeft > 0; key++) {
                collectRivals(key, access, number, rivals);
            }
            uncovered.insert(access.tag().writes() ? writes : writes + 1, view, views.size());
            views.add(view);
            owners.add(number);
        }
        return rivals.isEmpty() ? -1 : newestUnordered(number, rivals);
    }

    private void collectRivals(int key, Argument access, int task, IntArrayList rivals) {
        uncovered.lookup(key, access.view(), found);
        long stepsBefore = overlap.steps();
        for (int i = 0; i < found.size(); i++) {
            int entry = found.getInt(i);
            // Views that are no boxes take an equation to compare.
            stepsLeft -= access.view().sharesAxesWith(views.get(entry)) ? 2 : 16;
            if (owners.getInt(entry) != task
                    && overlap.between(access.view(), views.get(entry)) != ExactOverlap.Answer.APART) {
                rivals.add(owners.getInt(entry));
            }
        }
        stepsLeft -= overlap.steps() - stepsBefore;
        if (access.tag().writes()) {
            uncovered.removeCovered(key, access.view(), found);
        }
    }

    /** What a defect or a map edit has lost is no hazard of inference, and nor is what a map edit has ordered. */
    private int[] producers(int task) {
        int[] promised = promises.promised(task);
        int[] given = promises.producers(task);
        return Arrays.equals(promised, given)
                ? promised
                : IntStream.concat(IntStream.of(promised), IntStream.of(given)).toArray();
    }

    /** Searches back along the edges, newest rival first, until one turns out to be no ancestor. */
    private int newestUnordered(int task, IntArrayList rivals) {
        rivals.unstableSort(null);
        IntArrayList frontier = IntArrayList.of(task);
        for (int i = rivals.size() - 1; i >= 0; i--) {
            int rival = rivals.getInt(i);
            while (ancestorOf.getInt(rival) != task) {
                if (frontier.isEmpty()) {
                    return rival;
                }
                if (stepsLeft <= 0) {
                    return -1;
                }
                for (int producer : producers(frontier.popInt())) {
                    stepsLeft--;
                    if (producer >= rivals.getInt(0) && ancestorOf.set(producer, task) != task) {
                        frontier.push(producer);
                    }
                }
            }
        }
        return -1;
    }
}
