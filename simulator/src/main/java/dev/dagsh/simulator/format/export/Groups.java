package dev.dagsh.simulator.format.export;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A graph with its tasks gathered into groups, such as one for each kernel.
 *
 * @param groups in the order of their first submits
 * @param links in the order of their first consumers; a group may have one to itself
 */
public record Groups(List<Group> groups, List<Link> links) {
    /** More neighbours of a task than this are drawn by kernel. */
    private static final int MOST_APART = 24;

    public record Group(String kernel, List<Task> tasks) {}

    /** The edges from the tasks of one group to those of another, both given by their places. */
    public record Link(int from, int to, long edges) {}

    private record Key(String side, String name) {}

    public static Groups byKernel(Plan plan) {
        return of(plan, task -> new Key("", plan.graph().tasks().get(task).family()), (producer, consumer) -> true);
    }

    /** Some tasks, their producers and their consumers, with the edges of the first. */
    public static Groups around(Plan plan, Set<String> names, boolean byKernel) {
        List<Task> tasks = plan.graph().tasks();
        IntPredicate chosen = task -> names.contains(tasks.get(task).name());
        Map<Integer, String> sides = new HashMap<>();
        for (int task = 0; task < tasks.size(); task++) {
            for (int producer : plan.producers(task)) {
                if (chosen.test(task) != chosen.test(producer)) {
                    sides.put(chosen.test(task) ? producer : task, chosen.test(task) ? "before" : "after");
                }
            }
        }
        IntStream.range(0, tasks.size()).filter(chosen).forEach(task -> sides.put(task, "chosen"));
        Map<String, Long> sizes =
                sides.values().stream().collect(Collectors.groupingBy(side -> side, Collectors.counting()));
        return of(
                plan,
                task -> {
                    String side = sides.get(task);
                    boolean folded = byKernel || sizes.getOrDefault(side, 0L) > MOST_APART;
                    return side == null
                            ? null
                            : new Key(
                                    side,
                                    folded
                                            ? tasks.get(task).family()
                                            : tasks.get(task).name());
                },
                (producer, consumer) -> chosen.test(producer) || chosen.test(consumer));
    }

    private static Groups of(Plan plan, IntFunction<@Nullable Key> keys, BiPredicate<Integer, Integer> drawn) {
        List<Task> tasks = plan.graph().tasks();
        List<Group> groups = new ArrayList<>();
        Map<Key, Integer> places = new HashMap<>();
        Map<List<Integer>, Long> edges = new LinkedHashMap<>();
        int[] placeOf = new int[tasks.size()];
        for (int task = 0; task < tasks.size(); task++) {
            Key key = keys.apply(task);
            if (key == null) {
                continue;
            }
            placeOf[task] = places.computeIfAbsent(key, unseen -> groups.size());
            if (placeOf[task] == groups.size()) {
                groups.add(new Group(tasks.get(task).family(), new ArrayList<>()));
            }
            groups.get(placeOf[task]).tasks().add(tasks.get(task));
            for (int producer : plan.producers(task)) {
                if (drawn.test(producer, task)) {
                    edges.merge(List.of(placeOf[producer], placeOf[task]), 1L, Long::sum);
                }
            }
        }
        return new Groups(
                groups,
                edges.entrySet().stream()
                        .map(link ->
                                new Link(link.getKey().get(0), link.getKey().get(1), link.getValue()))
                        .toList());
    }

    /** The same without each link to a later group that a path of such links also gives. */
    public Groups reduced() {
        List<Link> forward = links.stream()
                .filter(link -> link.from < link.to)
                .sorted(Comparator.comparingInt(Link::to)
                        .thenComparing(Comparator.comparingInt(Link::from).reversed()))
                .toList();
        List<BitSet> ancestors = groups.stream().map(group -> new BitSet()).toList();
        Set<Link> implied = new HashSet<>();
        for (Link link : forward) {
            BitSet known = ancestors.get(link.to);
            if (known.get(link.from)) {
                implied.add(link);
            }
            known.set(link.from);
            known.or(ancestors.get(link.from));
        }
        return new Groups(
                groups, links.stream().filter(link -> !implied.contains(link)).toList());
    }
}
