package dev.dagsh.simulator.hazard;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.roaringbitmap.RoaringBitmap;

/** Some tasks, as a set of {@linkplain Ancestry labels} for each use, so that races are counted a set at a time. */
final class Users {
    private final Map<Use, RoaringBitmap> labels = new LinkedHashMap<>(2);

    void add(Use use, int label) {
        add(labelsOf(use), label);
    }

    /** A set turns into runs only when told to, which costs a pass over it: so now and then. */
    static void add(RoaringBitmap set, int label) {
        set.add(label);
        if (label % 256 == 255) {
            set.runOptimize();
        }
    }

    void addAll(Users others) {
        others.labels.forEach((use, set) -> {
            if (set.getCardinality() == 1) {
                add(labelsOf(use), set.first());
            } else {
                labelsOf(use).or(set);
            }
        });
    }

    boolean areAllIn(RoaringBitmap set) {
        for (RoaringBitmap some : labels.values()) {
            if (!set.contains(some)) {
                return false;
            }
        }
        return true;
    }

    /** About what {@link #addAll} costs, counted in comparisons of views. */
    long weight() {
        long weight = 0;
        for (RoaringBitmap set : labels.values()) {
            weight += 1 + set.getLongSizeInBytes() / 1024;
        }
        return weight;
    }

    void forEach(BiConsumer<Use, RoaringBitmap> action) {
        labels.forEach(action);
    }

    private RoaringBitmap labelsOf(Use use) {
        return labels.computeIfAbsent(use, first -> new RoaringBitmap());
    }
}
