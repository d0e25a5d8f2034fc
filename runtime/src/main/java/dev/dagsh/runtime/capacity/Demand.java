package dev.dagsh.runtime.capacity;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.routine.program.Scopes;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.runtime.tensor.Tensor;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a graph asks of each ring: four on tmr, and on hbg one that frees nothing.
 *
 * @param scopesKnown false if each slot is taken to be freed as soon as it might be, so that all needs are lower bounds
 */
public record Demand(List<RingDemand> rings, boolean scopesKnown, Bytes bytes) {
    static final int[] NONE = {};
    private static final long HEAP_ALIGNMENT = 1024;

    /** How much is known of the allocations, most first. */
    public enum Bytes {
        EACH,
        /** The total of each scope, which is taken as one allocation. */
        TOTALS,
        SOME
    }

    /** On the real runtime. A capture has more slots and bytes there than a run of it has here. */
    public static Demand of(Plan plan, RuntimeKind runtime) {
        Capture capture = plan.graph().capture();
        return capture == null ? ofRun(plan, runtime) : new CaptureDemand(plan, capture, runtime).demand();
    }

    /** In a run of the model. */
    public static Demand ofRun(Plan plan, RuntimeKind runtime) {
        Scopes scopes = new Scopes(plan.graph(), true);
        List<RingDemand> rings = new ArrayList<>();
        for (int ring = 0; ring < ringsOf(runtime); ring++) {
            int index = ring;
            int[] tasks = IntStream.range(0, plan.graph().tasks().size())
                    .filter(task -> runtime != RuntimeKind.TMR || scopes.ring(task) == index)
                    .toArray();
            int[] submits = Arrays.stream(tasks).map(scopes::submittedAt).toArray();
            List<Slot> slots = new ArrayList<>(tasks.length);
            for (int task : tasks) {
                int[] producers = runtime == RuntimeKind.TMR ? plan.producers(task) : NONE;
                int scopeEnd = -1 - Arrays.binarySearch(submits, scopes.endsAt(task));
                slots.add(new Slot(
                        task,
                        plan.graph().tasks().get(task).name(),
                        heapBytes(plan.graph().tasks().get(task)),
                        runtime == RuntimeKind.TMR ? scopeEnd : tasks.length,
                        producers.length,
                        producers.length,
                        placesIn(tasks, producers),
                        NONE,
                        null));
            }
            rings.add(new RingDemand(slots));
        }
        return new Demand(rings, true, Bytes.EACH);
    }

    private static int[] placesIn(int[] ring, int[] tasks) {
        IntArrayList places = new IntArrayList(tasks.length);
        for (int task : tasks) {
            int place = Arrays.binarySearch(ring, task);
            if (place >= 0) {
                places.add(place);
            }
        }
        return places.isEmpty() ? NONE : places.toIntArray();
    }

    public static int ringsOf(RuntimeKind runtime) {
        return runtime == RuntimeKind.TMR ? Settings.RINGS : 1;
    }

    /** What the task takes from a heap: each of its allocations, rounded up to the alignment. */
    public static long heapBytes(Task task) {
        long bytes = 0;
        for (Tensor tensor : task.allocations()) {
            bytes = Math.min(bytes + aligned(tensor.bytes()), 1L << 61);
        }
        return bytes;
    }

    static long aligned(long bytes) {
        return (bytes + HEAP_ALIGNMENT - 1) / HEAP_ALIGNMENT * HEAP_ALIGNMENT;
    }
}
