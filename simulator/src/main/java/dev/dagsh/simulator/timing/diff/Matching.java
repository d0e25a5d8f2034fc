package dev.dagsh.simulator.timing.diff;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which task of one graph is which of another. */
final class Matching {
    static final int NONE = -1;

    /** Past this, the tasks of a kernel are matched in order, and the last are taken for the extra ones. */
    private static final long MOST_ALIGNMENT_CELLS = 4_000_000;

    /** One of the two graphs. */
    static final class Side {
        final Plan plan;
        final List<String> kernels;
        final List<List<Integer>> consumers;

        /** By task, its number in the other graph. */
        final int[] twins;

        Side(Plan plan, Function<Task, String> kernel) {
            this.plan = plan;
            kernels = plan.graph().tasks().stream().map(kernel).toList();
            consumers = kernels.stream()
                    .<List<Integer>>map(unused -> new ArrayList<>(0))
                    .toList();
            twins = new int[kernels.size()];
            Arrays.fill(twins, NONE);
            for (int task = 0; task < twins.length; task++) {
                for (int producer : plan.producers(task)) {
                    consumers.get(producer).add(task);
                }
            }
        }

        Task task(int number) {
            return plan.graph().tasks().get(number);
        }

        Map<String, List<Integer>> byKernel() {
            return IntStream.range(0, twins.length)
                    .boxed()
                    .collect(Collectors.groupingBy(kernels::get, LinkedHashMap::new, Collectors.toList()));
        }

        List<Integer> unmatched() {
            return IntStream.range(0, twins.length)
                    .filter(task -> twins[task] == NONE)
                    .boxed()
                    .toList();
        }

        /** The pairs of tasks with an edge here, and none in the other graph. */
        List<Pair> edgesNotIn(Side other) {
            List<Pair> pairs = new ArrayList<>();
            for (int task = 0; task < twins.length; task++) {
                int[] there = twins[task] == NONE ? new int[0] : other.plan.producers(twins[task]);
                for (int producer : plan.producers(task)) {
                    if (Arrays.binarySearch(there, twins[producer]) < 0) {
                        pairs.add(new Pair(task(producer), task(task)));
                    }
                }
            }
            return pairs;
        }
    }

    final Side before;
    final Side after;

    private Matching(Plan before, Plan after) {
        // With a name map beside only one of two captures, the ids of the kernels are all that they have in common.
        boolean byIds = before.graph().capture() != null
                && after.graph().capture() != null
                && namesKernels(before) != namesKernels(after);
        Function<Task, String> kernel = task ->
                byIds ? Objects.requireNonNull(task.origin()).kernelIds().toString() : task.family();
        this.before = new Side(before, kernel);
        this.after = new Side(after, kernel);
    }

    private static boolean namesKernels(Plan plan) {
        return plan.graph().tasks().stream().anyMatch(task -> task.kernelName() != null);
    }

    /** By kernel and order; or by name, as after an edit, if that leaves no more differences. */
    static Matching of(Plan before, Plan after) {
        Matching byOrder = new Matching(before, after).byOrder();
        Matching byName = new Matching(before, after).byName();
        return byName.differences() <= byOrder.differences() ? byName : byOrder;
    }

    private long differences() {
        return (long) before.unmatched().size()
                + after.unmatched().size()
                + before.edgesNotIn(after).size()
                + after.edgesNotIn(before).size()
                + changed().size();
    }

    /** The tasks, as they are after, whose options or views differ from those of their twins. */
    List<Task> changed() {
        return IntStream.range(0, after.twins.length)
                .filter(task -> after.twins[task] != NONE)
                .filter(task -> !Traits.alike(before.plan.graph(), after.twins[task], after.plan.graph(), task))
                .mapToObj(after::task)
                .toList();
    }

    private Matching byName() {
        // A built graph that was saved as a capture keeps the names of its tasks, but they no longer tell its kernels.
        boolean sameKind =
                (before.plan.graph().capture() == null) == (after.plan.graph().capture() == null);
        for (int task = 0; task < before.twins.length; task++) {
            int twin = after.plan.graph().indexOf(before.task(task).name());
            if (twin >= 0 && (!sameKind || before.kernels.get(task).equals(after.kernels.get(twin)))) {
                match(task, twin);
            }
        }
        return this;
    }

    /** Kernels that have as many tasks as before come first, so that their matches can guide the others. */
    private Matching byOrder() {
        Map<String, List<Integer>> later = after.byKernel();
        List<Map.Entry<String, List<Integer>>> kernels =
                new ArrayList<>(before.byKernel().entrySet());
        kernels.sort(Comparator.comparing(kernel -> kernel.getValue().size()
                != later.getOrDefault(kernel.getKey(), List.of()).size()));
        kernels.forEach(kernel -> align(kernel.getValue(), later.getOrDefault(kernel.getKey(), List.of())));
        return this;
    }

    /** Matches each task of the shorter list, in order, and passes over those of the longer that fit worst. */
    private void align(List<Integer> earlier, List<Integer> later) {
        boolean grew = later.size() > earlier.size();
        List<Integer> few = grew ? earlier : later;
        List<Integer> many = grew ? later : earlier;
        int extra = many.size() - few.size();
        int[] passed = extra == 0 || (long) few.size() * (extra + 1) > MOST_ALIGNMENT_CELLS
                ? new int[few.size()]
                : passedOver(marks(grew ? before : after, few), marks(grew ? after : before, many));
        for (int i = 0; i < passed.length; i++) {
            match(earlier.get(grew ? i : i + passed[i]), later.get(grew ? i + passed[i] : i));
        }
    }

    /** For each of the few, how many of the many have been passed over before its match, so that most marks agree. */
    private static int[] passedOver(List<Set<Object>> few, List<Set<Object>> many) {
        int extra = many.size() - few.size();
        int[][] misfit = new int[few.size() + 1][extra + 1];
        for (int i = few.size() - 1; i >= 0; i--) {
            for (int passed = extra; passed >= 0; passed--) {
                int matched = misfit[i + 1][passed] + misfit(few.get(i), many.get(i + passed));
                misfit[i][passed] = passed == extra ? matched : Math.min(matched, misfit[i][passed + 1]);
            }
        }
        int[] passedOver = new int[few.size()];
        for (int i = 0, passed = 0; i < passedOver.length; i++) {
            while (misfit[i][passed] != misfit[i + 1][passed] + misfit(few.get(i), many.get(i + passed))) {
                passed++;
            }
            passedOver[i] = passed;
        }
        return passedOver;
    }

    private static int misfit(Set<Object> one, Set<Object> other) {
        return one.size()
                + other.size()
                - 2 * (int) one.stream().filter(other::contains).count();
    }

    /** What tells a task from the others of its kernel: its views, and its neighbours as far as they are matched. */
    private List<Set<Object>> marks(Side side, List<Integer> tasks) {
        IntFunction<Object> identity = task -> side.twins[task] == NONE
                ? side.kernels.get(task)
                : (Object) (side.equals(before) ? task : side.twins[task]);
        List<Set<Object>> all = new ArrayList<>();
        for (int task : tasks) {
            Set<Object> marks = new HashSet<>(Traits.views(side.task(task)));
            Arrays.stream(side.plan.producers(task)).forEach(from -> marks.add(List.of("from", identity.apply(from))));
            side.consumers.get(task).forEach(to -> marks.add(List.of("to", identity.apply(to))));
            all.add(marks);
        }
        return all;
    }

    private void match(int earlier, int later) {
        before.twins[earlier] = later;
        after.twins[later] = earlier;
    }
}
