package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.TensorMap;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A TensorMap in which nothing retires, with a record of every entry it ever had and every step taken on it. */
final class MapLog {
    /** The most entries that all lookups together may find. It bounds the edges, and so the memory. */
    private static final int MAX_CANDIDATES = 20_000_000;

    /** Java links a record's own equality at its first use, which would add a twentieth to a short command's time. */
    private record Key(int run, Tensor tensor) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && run == key.run && tensor.equals(key.tensor);
        }

        @Override
        public int hashCode() {
            return 31 * run + tensor.hashCode();
        }
    }

    private final TensorMap map = new TensorMap();
    private final Object2IntOpenHashMap<Key> keyNumbers = new Object2IntOpenHashMap<>();
    private final List<Key> keys = new ArrayList<>();
    private final IntArrayList found = new IntArrayList();

    private final List<View> views = new ArrayList<>();
    private final List<String> ownerNames = new ArrayList<>();
    private final IntArrayList owners = new IntArrayList();
    private final IntArrayList entryKeys = new IntArrayList();
    private final BitSet allocations = new BitSet();
    private final BitSet removed = new BitSet();

    private final List<MapStep> steps = new ArrayList<>();
    private final IntArrayList stepsEnd = IntArrayList.of(0);
    private long candidates;

    int key(int run, Tensor tensor) {
        Key key = new Key(run, tensor);
        int number = keyNumbers.getOrDefault(key, -1);
        if (number < 0) {
            number = keys.size();
            keyNumbers.put(key, number);
            keys.add(key);
        }
        return number;
    }

    /** The live entries that a view overlaps, newest first. It is no step, and the list lasts until the next call. */
    IntList peek(int key, View view) {
        map.lookup(key, view, found);
        return found;
    }

    int[] lookup(int key, View view) {
        int[] entries = peek(key, view).toIntArray();
        candidates += entries.length;
        if (candidates > MAX_CANDIDATES) {
            throw new BadInputException("lookups find more than the limit of 20,000,000 producers in all, the last on "
                    + view.tensor() + "; tag a write --inout, so that it replaces the entries before it");
        }
        steps.add(new MapStep.Lookup(view, entries));
        return entries;
    }

    /** An empty view gets no entry, since no lookup could find it. */
    void insert(int key, View view, int owner, String ownerName) {
        if (!view.isEmpty()) {
            map.insert(key, view, record(key, view, owner, ownerName));
        }
    }

    /** Inserts the entry of the host's hidden allocation task. No write evicts it, and it never gives an edge. */
    void insertAllocation(int key, Tensor tensor) {
        allocations.set(record(key, tensor.whole(), -1, "allocation of " + tensor));
    }

    private int record(int key, View view, int owner, String ownerName) {
        int entry = views.size();
        views.add(view);
        ownerNames.add(ownerName);
        owners.add(owner);
        entryKeys.add(key);
        steps.add(new MapStep.Insert(entry));
        return entry;
    }

    void removeCovered(int key, View view) {
        map.removeCovered(key, view, found);
        recordRemoval();
    }

    void remove(int key, IntPredicate test) {
        map.remove(key, test, found);
        recordRemoval();
    }

    private void recordRemoval() {
        if (!found.isEmpty()) {
            int[] entries = found.toIntArray();
            for (int entry : entries) {
                removed.set(entry);
            }
            steps.add(new MapStep.Remove(entries));
        }
    }

    /** Assigns the steps since the last call to the next op. */
    void endOp() {
        stepsEnd.add(steps.size());
    }

    List<MapStep> steps(int op) {
        return List.copyOf(steps.subList(stepsEnd.getInt(op), stepsEnd.getInt(op + 1)));
    }

    int entries() {
        return views.size();
    }

    /** Whether {@code map list} shows it: it is still there, and is not a hidden task's. */
    boolean isListed(int entry) {
        return !removed.get(entry) && !isHidden(entry);
    }

    boolean isHidden(int entry) {
        return allocations.get(entry);
    }

    View view(int entry) {
        return views.get(entry);
    }

    int owner(int entry) {
        return owners.getInt(entry);
    }

    String ownerName(int entry) {
        return ownerNames.get(entry);
    }

    int key(int entry) {
        return entryKeys.getInt(entry);
    }

    int run(int entry) {
        return keys.get(key(entry)).run();
    }
}
