package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A graph's geometry, worked out once for all its runs: each task's producers, and each step on the TensorMap with
 * the entries that it may find. Immutable. Producers are distinct tasks in ascending order, in a fresh array;
 * allocations and other owners that are no task are left out.
 */
public final class Plan implements Promises {
    private final Graph graph;
    private final Derivation actual;
    private final EdgeTable promised;

    private Plan(Graph graph, Settings settings) {
        this.graph = graph;
        this.actual = Derivation.actual(graph, settings).catchUp();
        this.promised = (actual.mayBreakPromises()
                        ? Derivation.promised(graph, settings).catchUp()
                        : actual)
                .edges();
    }

    public static Plan of(Graph graph, Settings settings) {
        return new Plan(graph, settings);
    }

    @Override
    public Graph graph() {
        return graph;
    }

    /** The edges when nothing retires, with defects and map edits, by consumer. */
    public List<Edge> edges() {
        return actual.edges().all();
    }

    public List<Edge> edgesInto(int task) {
        return actual.edges().into(task);
    }

    /** Whether a task has a promised edge from this producer. */
    public boolean isPromised(int task, int producer) {
        return promised.joins(task, producer);
    }

    /** The edges that the tags promise: no defect or map edit interferes. */
    public List<Edge> promisedEdges() {
        return promised.all();
    }

    @Override
    public int[] promised(int task) {
        return promised.producers(task);
    }

    @Override
    public int[] producers(int task) {
        return actual.edges().producers(task);
    }

    /** The producers that need no lookup: explicit ones, creators, and those recorded in a capture. */
    public int[] fixed(int task) {
        return actual.edges().fixed(task);
    }

    /** Whether the task keeps this producer's memory alive until it ends. */
    public boolean retains(int task, int producer) {
        return actual.edges().retains(task, producer);
    }

    /** What the op at this index of {@link Graph#ops} does to the TensorMap, in order. */
    public List<MapStep> mapSteps(int op) {
        return actual.map().steps(op);
    }

    /** The tasks that a {@code get} or {@code put} at this index finds: its tensor's creator, and the owners of its entries. */
    public int[] writersFoundBy(int op) {
        Op.Access access = (Op.Access) graph.ops().get(op);
        return IntStream.concat(
                        IntStream.of(creator(access.tensor())),
                        Arrays.stream(entriesFoundBy(op)).map(this::entryOwner))
                .filter(task -> task >= 0)
                .distinct()
                .toArray();
    }

    /** The entries that it may find, newest first. */
    public int[] entriesFoundBy(int op) {
        return ((MapStep.Lookup) mapSteps(op).get(0)).candidates();
    }

    /** How many entries are ever inserted. They are numbered from 0 in that order. */
    public int entries() {
        return actual.map().entries();
    }

    /** The task that owns an entry, or -1. */
    public int entryOwner(int entry) {
        return actual.map().owner(entry);
    }

    public String entryOwnerName(int entry) {
        return actual.map().ownerName(entry);
    }

    /** An entry as {@code map list} shows it; null for that of a hidden task. */
    public Inference.@Nullable Entry entry(int entry) {
        MapLog map = actual.map();
        return map.isHidden(entry) ? null : new Inference.Entry(map.view(entry), map.ownerName(entry), map.run(entry));
    }

    public View entryView(int entry) {
        return actual.map().view(entry);
    }

    /** A dense number for the entry's run and buffer. */
    public int entryKey(int entry) {
        return actual.map().key(entry);
    }

    /** The task that allocates a tensor, or -1. */
    public int creator(Tensor tensor) {
        return actual.creator(tensor);
    }

    /** Whether the scope of one task had ended by the time a later task was submitted. */
    public boolean scopeEndedBefore(int task, int later) {
        return actual.scopes().endedBefore(task, later);
    }

    @Override
    public int run(int task) {
        return actual.run(task);
    }

    @Override
    public boolean isManual(int task) {
        return actual.isManual(task);
    }

    @Override
    public boolean isManual(Tensor tensor) {
        return actual.isManual(tensor);
    }
}
