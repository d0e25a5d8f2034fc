package dev.dagsh.runtime.capacity;

import dev.dagsh.runtime.capacity.Demand.Bytes;
import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Origin;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.RecordedEdge;
import dev.dagsh.runtime.graph.ScopeStats;
import dev.dagsh.runtime.graph.ScopeStats.Stretch;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.tensor.Dimensions;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectRBTreeMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectSortedMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a captured run asked of its rings. An id gives a slot, and a creator edge gives a size and shows that
 * the creator's scope was still open. Scope statistics, where there are any, give the rest.
 */
final class CaptureDemand {
    /** What is known so far of the slot with one id. */
    private static final class Entry {
        final long id;
        final int ring;
        final Map<Tensor, Long> sizes = new HashMap<>(0);
        final IntArrayList retainers = new IntArrayList(0);
        int slot;
        int task = -1;
        int heldUntil;
        long bytes;

        @Nullable
        String site;

        Entry(long id, int ring) {
            this.id = id;
            this.ring = ring;
        }
    }

    private final Plan plan;
    private final List<Task> tasks;
    private final Capture capture;
    private final boolean tmr;
    private final Long2ObjectSortedMap<Entry> byId = new Long2ObjectRBTreeMap<>();
    private final List<List<Entry>> rings = new ArrayList<>();
    private final Set<Tensor> firstAtTheirAddress = new HashSet<>();
    private Bytes known = Bytes.EACH;

    CaptureDemand(Plan plan, Capture capture, RuntimeKind runtime) {
        this.plan = plan;
        this.tasks = plan.graph().tasks();
        this.capture = capture;
        tmr = runtime == RuntimeKind.TMR;
        IntStream.range(0, Demand.ringsOf(runtime)).forEach(ring -> rings.add(new ArrayList<>()));
        Set<Long> addresses = new HashSet<>();
        for (Tensor tensor : plan.graph().tensors()) {
            if (addresses.add(capture.address(tensor))) {
                firstAtTheirAddress.add(tensor);
            }
        }
    }

    Demand demand() {
        ScopeStats stats = capture.scopeStats();
        List<Stretch> stretches = stats == null ? List.of() : stats.stretches();
        findSlots(stretches);
        followCreatorEdges();
        holdRootScope();
        stretches.forEach(this::apply);
        boolean whole = stats != null && stats.state() == ScopeStats.State.WHOLE;
        boolean allCovered =
                byId.values().stream().allMatch(entry -> entry.site != null || (isSized(entry) && entry.bytes == 0));
        return new Demand(
                rings.stream()
                        .map(ring ->
                                new RingDemand(ring.stream().map(this::slot).toList()))
                        .toList(),
                whole,
                whole && allCovered ? known : Bytes.SOME);
    }

    private void findSlots(List<Stretch> stretches) {
        stretches.forEach(
                stretch -> LongStream.range(stretch.first(), stretch.end()).forEach(this::entry));
        for (int task = 0; task < tasks.size(); task++) {
            entry(origin(task).id()).task = task;
            origin(task).edges().forEach(edge -> entry(edge.fromId()));
        }
        for (Entry entry : byId.values()) {
            entry.slot = rings.get(entry.ring).size();
            entry.heldUntil = tmr ? entry.slot + 1 : Integer.MAX_VALUE;
            rings.get(entry.ring).add(entry);
        }
    }

    private Entry entry(long id) {
        long ring = id >>> Integer.SIZE;
        return byId.computeIfAbsent(id, (long unseen) -> new Entry(id, ring < rings.size() ? (int) ring : 0));
    }

    private void followCreatorEdges() {
        int[] heads = new int[rings.size()];
        for (int task = 0; task < tasks.size(); task++) {
            Entry user = entry(origin(task).id());
            heads[user.ring] = Math.max(heads[user.ring], user.slot + 1);
            for (RecordedEdge edge : origin(task).edges()) {
                Entry producer = entry(edge.fromId());
                View view = edge.consumed();
                if (edge.retains()) {
                    producer.retainers.add(task);
                }
                if (edge.source() == Edge.Source.CREATOR && view != null) {
                    producer.heldUntil = Math.max(producer.heldUntil, heads[producer.ring]);
                    producer.sizes.merge(view.tensor(), Demand.aligned(leastBytes(view)), Math::max);
                    producer.bytes = producer.sizes.values().stream()
                            .mapToLong(size -> size)
                            .sum();
                }
            }
        }
    }

    /** A reused address keeps its first size in the file, so there only the view shows how large the tensor is. */
    private long leastBytes(View view) {
        if (firstAtTheirAddress.contains(view.tensor())) {
            return view.tensor().bytes();
        }
        boolean showsNothing = view.isEmpty() || Long.compareUnsigned(view.last(), Dimensions.MAX_ELEMENTS) > 0;
        return showsNothing ? 0 : (view.last() + 1) * view.dtype().bytes();
    }

    /** Ring 0 of tmr has the root scope alone. Ids from elsewhere say nothing of scopes. */
    private void holdRootScope() {
        Capture.Loaded loaded = capture.loaded();
        if (!capture.mergedEdges() && loaded != null && loaded.settings().runtime() == RuntimeKind.TMR) {
            rings.get(0).forEach(entry -> entry.heldUntil = Integer.MAX_VALUE);
        }
    }

    private void apply(Stretch stretch) {
        Collection<Entry> entries = byId.subMap(stretch.first(), stretch.end()).values();
        for (Entry entry : entries) {
            entry.heldUntil = tmr ? entry(stretch.scopeEnd() - 1).slot + 1 : Integer.MAX_VALUE;
            entry.site = stretch.site();
        }
        List<Entry> unsized = entries.stream().filter(entry -> !isSized(entry)).toList();
        long rest = Demand.aligned(stretch.bytes())
                - entries.stream().mapToLong(entry -> entry.bytes).sum();
        if (stretch.bytes() == Stretch.UNKNOWN) {
            known = unsized.isEmpty() ? known : Bytes.SOME;
        } else if (rest > 0 && unsized.size() == 1) {
            unsized.get(0).bytes += rest;
        } else if (rest != 0) {
            entries.forEach(entry -> entry.bytes = 0);
            entry(stretch.end() - 1).bytes = Demand.aligned(stretch.bytes());
            known = known == Bytes.EACH && entries.size() > 1 ? Bytes.TOTALS : known;
        }
    }

    /** Whether a creator edge has named each of its outputs. A bare allocation does not say how many it has. */
    private boolean isSized(Entry entry) {
        return entry.task >= 0
                && capture.hasViews()
                && entry.sizes.size() >= origin(entry.task).outputs().size();
    }

    private Slot slot(Entry entry) {
        Set<Entry> producers = new HashSet<>();
        if (tmr && entry.task >= 0) {
            origin(entry.task).edges().forEach(edge -> producers.add(entry(edge.fromId())));
            Arrays.stream(plan.producers(entry.task))
                    .forEach(task -> producers.add(entry(origin(task).id())));
        }
        return new Slot(
                entry.task,
                entry.task < 0 ? Origin.nameOf(entry.id) : tasks.get(entry.task).name(),
                entry.bytes,
                entry.heldUntil,
                producers.size(),
                (int) producers.stream().filter(producer -> producer.task >= 0).count(),
                producers.stream()
                        .filter(producer -> producer.ring == entry.ring)
                        .mapToInt(producer -> producer.slot)
                        .sorted()
                        .toArray(),
                entry.retainers.toIntArray(),
                entry.site);
    }

    private Origin origin(int task) {
        return Objects.requireNonNull(tasks.get(task).origin());
    }
}
