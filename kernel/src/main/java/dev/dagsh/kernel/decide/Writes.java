package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The writes of a kernel, indexed so that a load need not be tried against each of them. */
final class Writes {
    /** A write in the step at {@code position}; {@code order} is its number in the kernel. */
    record Entry(int order, int position, @Nullable Address address, Span span) {}

    /** All that a guard sees of a write to a root other than the load's. */
    private record Sort(Root.@Nullable Kind kind, boolean whole) {}

    private record FormPair(Address load, Address write) {}

    private final Map<Sort, List<Entry>> bySort = new LinkedHashMap<>();
    private final Map<Root, List<Entry>> byRoot = new LinkedHashMap<>();
    private final Map<Root, Map<Address, List<Entry>>> byForm = new HashMap<>();
    private final Map<FormPair, Map<List<Long>, List<Entry>>> byOffsets = new HashMap<>();

    private final Map<Root, List<Root>> relatives = new HashMap<>();

    Writes(List<Step> steps) {
        int order = 0;
        for (Step step : steps) {
            for (Effects.Write write : step.effects().writes()) {
                Address address = write.target() == null ? null : Address.of(write.target());
                Entry entry = new Entry(order++, step.position(), address, write.span());
                add(
                        bySort,
                        address == null
                                ? new Sort(null, true)
                                : new Sort(address.root().kind(), address.whole()),
                        entry);
                if (address != null && !address.root().isLocal()) {
                    add(byRoot, address.root(), entry);
                    add(byForm.computeIfAbsent(address.root(), unused -> new LinkedHashMap<>()), address.form(), entry);
                }
            }
        }
    }

    /**
     * The first write that a guard blocks against a load, in the steps from {@code from} up to {@code to}.
     *
     * <p>A guard blocks a write for its sort alone, for its form alone, or for an overlap. So it is enough to ask about
     * the first of each sort, the first of each form in the load's root, and the first of each form that overlaps.
     * Writes to a relative of the root are rare, and are each asked about.
     */
    Optional<Entry> firstBlocked(Guard guard, Address load, int from, int to) {
        List<List<Entry>> groups = new ArrayList<>(bySort.values());
        Address loadForm = load.form();
        byForm.getOrDefault(load.root(), Map.of()).forEach((form, entries) -> {
            groups.add(entries);
            groups.add(byOffsets
                    .computeIfAbsent(new FormPair(loadForm, form), unused -> groupByOffsets(entries, loadForm))
                    .getOrDefault(load.offsetsComparableTo(form), List.of()));
        });
        for (Root relative : relatives.computeIfAbsent(load.root(), this::writtenRelatives)) {
            byRoot.getOrDefault(relative, List.of()).forEach(entry -> groups.add(List.of(entry)));
        }
        return earliest(groups.stream(), from, to, entry -> guard.objection(load, entry.address) != null);
    }

    /** The other written roots that may share its cells: its struct, its members and its gradient. */
    private List<Root> writtenRelatives(Root root) {
        return roots().stream()
                .filter(other -> !other.equals(root) && (root.overlaps(other) || root.mayBeBufferOf(other)))
                .toList();
    }

    /** The first write to one of these roots in those steps. */
    Optional<Entry> firstTo(List<Root> roots, int from, int to) {
        return earliest(roots.stream().map(root -> byRoot.getOrDefault(root, List.of())), from, to, entry -> true);
    }

    /** The ndarrays and fields that are written. */
    Set<Root> roots() {
        return byRoot.keySet();
    }

    private static Map<List<Long>, List<Entry>> groupByOffsets(List<Entry> entries, Address load) {
        return entries.stream()
                .collect(Collectors.groupingBy(
                        entry -> Objects.requireNonNull(entry.address).offsetsComparableTo(load)));
    }

    private static Optional<Entry> earliest(Stream<List<Entry>> groups, int from, int to, Predicate<Entry> test) {
        return groups.flatMap(group -> firstFrom(group, from).stream())
                .filter(entry -> entry.position < to && test.test(entry))
                .min(Comparator.comparingInt(Entry::order));
    }

    private static Optional<Entry> firstFrom(List<Entry> group, int from) {
        int low = 0;
        int high = group.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (group.get(middle).position < from) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < group.size() ? Optional.of(group.get(low)) : Optional.empty();
    }

    private static <K> void add(Map<K, List<Entry>> groups, K key, Entry entry) {
        groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(entry);
    }
}
