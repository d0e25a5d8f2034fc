package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The accesses so far to one buffer. Tasks that did the same to the same view are kept as one set of labels, so that
 * their races with a new task are counted a set at a time, and not pair by pair.
 */
final class BufferHistory {
    /** Up to this many views or tasks, trying each is quicker than an index. */
    private static final int FEW = 16;

    /** What the tasks of a set have in common. {@code trusting} says that they rely on inference for this buffer. */
    record Use(View view, boolean writes, boolean trusting, int run, String family) {}

    /** The tasks that have made one use of the buffer. */
    record Users(Use use, RoaringBitmap labels) {}

    private final List<View> views = new ArrayList<>();
    private final Map<View, Integer> viewNumbers = new HashMap<>();
    private final List<Map<Use, Users>> usersByView = new ArrayList<>();
    private final @Nullable ViewIndex index;
    private final RoaringBitmap writers = new RoaringBitmap();
    private final RoaringBitmap everyone = new RoaringBitmap();

    /** Starts empty, ready for these views. */
    BufferHistory(Collection<View> coming) {
        index = coming.size() > FEW ? new ViewIndex(coming) : null;
    }

    void add(Use use, int label) {
        Integer number = viewNumbers.get(use.view());
        if (number == null) {
            number = views.size();
            viewNumbers.put(use.view(), number);
            views.add(use.view());
            usersByView.add(new LinkedHashMap<>(2));
            if (index != null) {
                index.add(use.view(), number);
            }
        }
        add(
                usersByView
                        .get(number)
                        .computeIfAbsent(use, first -> new Users(use, new RoaringBitmap()))
                        .labels(),
                label);
        add(everyone, label);
        if (use.writes()) {
            add(writers, label);
        }
    }

    /** A set turns into runs only when told to, which costs a pass over it: so now and then. */
    private static void add(RoaringBitmap set, int label) {
        set.add(label);
        if (label % 256 == 255) {
            set.runOptimize();
        }
    }

    /**
     * The sets that conflict with an access, leaving out some that hold only ancestors.
     *
     * @param argumentsOf the arguments of the task with a label
     */
    List<Users> conflicts(Argument access, RoaringBitmap ancestors, IntFunction<List<Argument>> argumentsOf) {
        boolean writes = access.tag().writes();
        List<Users> conflicts = new ArrayList<>();
        for (int number : candidates(access.view(), writes ? everyone : writers, ancestors, argumentsOf)) {
            if (ExactOverlap.between(access.view(), views.get(number))) {
                for (Users users : usersByView.get(number).values()) {
                    if (writes || users.use().writes()) {
                        conflicts.add(users);
                    }
                }
            }
        }
        return conflicts;
    }

    /** Searches from the narrower side: the few rivals that are not ancestors, or else the views nearby. */
    private int[] candidates(
            View view, RoaringBitmap rivals, RoaringBitmap ancestors, IntFunction<List<Argument>> argumentsOf) {
        if (rivals.getCardinality() - ancestors.getCardinality() <= FEW) {
            int unordered = rivals.getCardinality() - RoaringBitmap.andCardinality(rivals, ancestors);
            if (unordered == 0) {
                return new int[0];
            }
            if (unordered <= FEW) {
                return RoaringBitmap.andNot(rivals, ancestors).stream()
                        .flatMap(label -> argumentsOf.apply(label).stream()
                                .mapToInt(argument -> viewNumbers.getOrDefault(argument.view(), -1)))
                        .filter(number -> number >= 0)
                        .distinct()
                        .toArray();
            }
        }
        return index != null
                ? index.near(view).toIntArray()
                : IntStream.range(0, views.size()).toArray();
    }
}
