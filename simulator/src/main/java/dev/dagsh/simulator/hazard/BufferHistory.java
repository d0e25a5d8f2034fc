package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Argument;
import dev.dagsh.runtime.tensor.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The reads so far of one buffer, or the writes. */
final class BufferHistory {
    /** Up to this many views or tasks, trying each is quicker than an index. */
    private static final int FEW = 16;

    /** All the views that will come, in the order of their first use. */
    private final List<View> views = new ArrayList<>(1);

    private final Map<View, Integer> viewNumbers = new HashMap<>(2);
    /** For the views that have come. */
    private final List<Users> usersByView = new ArrayList<>(1);

    private final RoaringBitmap everyone = new RoaringBitmap();
    private @Nullable ViewTree tree;

    /** Starts empty, ready for accesses to these views in this order. */
    BufferHistory(List<View> coming) {
        for (View view : coming) {
            if (viewNumbers.putIfAbsent(view, views.size()) == null) {
                views.add(view);
            }
        }
    }

    void add(View view, Use use, int label) {
        int number = Objects.requireNonNull(viewNumbers.get(view));
        if (number == usersByView.size()) {
            usersByView.add(new Users());
        }
        usersByView.get(number).add(use, label);
        Users.add(everyone, label);
        if (tree != null) {
            tree.add(number, use, label);
        }
    }

    /**
     * Searches from the narrower side: the few users that are not ancestors, or else the views nearby.
     *
     * @param argumentsOf the arguments of the task with a label
     */
    void find(Rivals rivals, IntFunction<List<Argument>> argumentsOf) {
        int unordered = usersBesides(rivals.ancestors);
        if (unordered == 0) {
            return;
        }
        if (unordered <= FEW) {
            RoaringBitmap.andNot(everyone, rivals.ancestors).stream()
                    .flatMap(label -> argumentsOf.apply(label).stream()
                            .mapToInt(argument -> viewNumbers.getOrDefault(argument.view(), Integer.MAX_VALUE)))
                    .filter(number -> number < usersByView.size())
                    .distinct()
                    .forEach(number -> rivals.consider(views.get(number), usersByView.get(number)));
        } else if (views.size() <= FEW) {
            for (int number = 0; number < usersByView.size(); number++) {
                rivals.consider(views.get(number), usersByView.get(number));
            }
        } else {
            tree = tree != null ? tree : new ViewTree(views, usersByView);
            tree.find(rivals);
        }
    }

    /** Exact if they are few. */
    private int usersBesides(RoaringBitmap ancestors) {
        int users = everyone.getCardinality();
        int atLeast = users - ancestors.getCardinality();
        return atLeast > FEW ? atLeast : users - RoaringBitmap.andCardinality(everyone, ancestors);
    }
}
