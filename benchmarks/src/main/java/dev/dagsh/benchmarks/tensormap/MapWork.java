package dev.dagsh.benchmarks.tensormap;

import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.TensorMap;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Each method inserts 4,096 views into an empty map, and then looks each of them up, in another order. It returns a
 * checksum of the entries found.
 */
@State(Scope.Thread)
public class MapWork {
    static final int ENTRIES = 4_096;
    private static final int TILES_A_SIDE = 64;
    private static final int TILE = 16;

    /** What the views are: two ways to cut one buffer, or a buffer each. */
    public enum Cut {
        ROWS,
        TILES,
        WHOLE
    }

    @Param
    public Cut cut = Cut.ROWS;

    private final View[] views = new View[ENTRIES];
    /** For slices, equal views that are other objects, as those of two tasks are. */
    private final View[] sought = new View[ENTRIES];

    private final int[] keys = new int[ENTRIES];
    private final int[] lookUpOrder = new int[ENTRIES];
    /** Boxed beforehand, to spare the hash map that work. */
    private final Integer[] boxed = IntStream.range(0, ENTRIES).boxed().toArray(Integer[]::new);

    private final IntArrayList found = new IntArrayList();

    @Setup
    public void cutViews() {
        Tensor buffer = Tensor.parse(cut == Cut.ROWS ? "T:4096x256:f32" : "T:1024x1024:f32");
        List<Integer> order = new ArrayList<>(List.of(boxed));
        Collections.shuffle(order, new Random(1));
        for (int i = 0; i < ENTRIES; i++) {
            views[i] = switch (cut) {
                case ROWS -> View.parse("T[" + i + ":" + (i + 1) + ", :]", name -> buffer);
                case TILES ->
                    View.parse("T[" + span(i / TILES_A_SIDE) + ", " + span(i % TILES_A_SIDE) + "]", name -> buffer);
                case WHOLE -> Tensor.parse("T" + i + ":16x16:f32").whole();
            };
            sought[i] = cut == Cut.WHOLE ? views[i] : View.parse(views[i].toString(), name -> buffer);
            keys[i] = cut == Cut.WHOLE ? i : 0;
            lookUpOrder[i] = order.get(i);
        }
    }

    @Benchmark
    public long tensorMap() {
        TensorMap map = new TensorMap();
        for (int i = 0; i < ENTRIES; i++) {
            map.insert(keys[i], views[i], i);
        }
        long sum = 0;
        for (int i : lookUpOrder) {
            map.lookup(keys[i], sought[i], found);
            sum = addFound(sum);
        }
        return sum;
    }

    /** The same overlap test on every entry of the buffer. They lie in an array, where the real map has a chain. */
    @Benchmark
    public long scan() {
        View[] entries = views.clone();
        long sum = 0;
        for (int i : lookUpOrder) {
            found.clear();
            for (int entry = ENTRIES - 1; entry >= 0; entry--) {
                if (Overlap.of(sought[i], entries[entry]) != Overlap.NONE) {
                    found.add(entry);
                }
            }
            sum = addFound(sum);
        }
        return sum;
    }

    /** From a buffer to its last writer, which is all that whole tensors need. */
    @Benchmark
    public long hashMap() {
        Map<Integer, Integer> map = new HashMap<>();
        for (int i = 0; i < ENTRIES; i++) {
            map.put(boxed[i], boxed[i]);
        }
        long sum = 0;
        for (int i : lookUpOrder) {
            Integer entry = map.get(boxed[i]);
            sum = entry == null ? sum : 31 * sum + entry;
        }
        return sum;
    }

    private long addFound(long before) {
        long sum = before;
        for (int i = 0; i < found.size(); i++) {
            sum = 31 * sum + found.getInt(i);
        }
        return sum;
    }

    private static String span(int tile) {
        return tile * TILE + ":" + (tile + 1) * TILE;
    }
}
