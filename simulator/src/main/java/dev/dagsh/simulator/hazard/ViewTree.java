package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.tensor.View;
import dev.dagsh.simulator.hazard.BoxFrame.Box;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A k-d tree over the bounding boxes of a buffer's views. A search passes over a branch that lies apart, and takes as
 * one set the users of a branch whose views all overlap. So a sliding window costs a few sets, however wide it is.
 * Branches are split, and their sets made, only when a search first needs that.
 */
final class ViewTree {
    private static final int LEAF = 8;

    private final List<View> views;
    private final List<Users> usersByView;
    private final BoxFrame frame;
    private final Box[] boxes;
    /** The numbers of the views. Each branch has a range of them. */
    private final int[] numbers;

    private final Branch root;

    /** @param usersByView for the first of the views; it grows as the others come */
    ViewTree(List<View> views, List<Users> usersByView) {
        this.views = views;
        this.usersByView = usersByView;
        frame = new BoxFrame(views);
        boxes = views.stream().map(frame::around).toArray(Box[]::new);
        numbers = IntStream.range(0, boxes.length).toArray();
        root = new Branch(0, numbers.length);
    }

    void add(int number, Use use, int label) {
        for (Branch branch = root; branch != null; branch = branch.halfWith(boxes[number])) {
            if (branch.users != null) {
                branch.users.add(use, label);
            }
        }
    }

    void find(Rivals rivals) {
        root.find(frame.around(rivals.view), rivals);
    }

    /** Whether, on every axis, a first position from one array and a last from the other overlap the box. */
    private static boolean meets(Box box, long[] firsts, long[] lasts) {
        for (int at = 0; at < firsts.length; at += 2) {
            if (firsts[at] > box.bounds()[at + 1] || lasts[at + 1] < box.bounds()[at]) {
                return false;
            }
        }
        return true;
    }

    private final class Branch {
        private final int from;
        private final int to;
        // Over its boxes, for each bound.
        private final long[] least;
        private final long[] most;
        /** The bound that varies most, by which it is split. */
        private int widest;

        private int oldest = Integer.MAX_VALUE;
        private boolean allFull = true;
        private @Nullable Branch lower;
        private @Nullable Branch upper;
        private @Nullable Users users;

        Branch(int from, int to) {
            this.from = from;
            this.to = to;
            least = boxes[numbers[from]].bounds().clone();
            most = least.clone();
            for (int i = from; i < to; i++) {
                Box box = boxes[numbers[i]];
                oldest = Math.min(oldest, numbers[i]);
                allFull &= box.full();
                for (int bound = 0; bound < least.length; bound++) {
                    least[bound] = Math.min(least[bound], box.bounds()[bound]);
                    most[bound] = Math.max(most[bound], box.bounds()[bound]);
                }
            }
            for (int bound = 1; bound < least.length; bound++) {
                widest = spread(bound) > spread(widest) ? bound : widest;
            }
        }

        void find(Box box, Rivals rivals) {
            if (oldest >= usersByView.size() || !meets(box, least, most)) {
                return;
            }
            if (to - from > LEAF && allFull && box.full() && meets(box, most, least)) {
                rivals.add(users());
            } else if (to - from > LEAF && spread(widest) > 0) {
                split();
                Objects.requireNonNull(lower).find(box, rivals);
                Objects.requireNonNull(upper).find(box, rivals);
            } else {
                tryEach(box, rivals);
            }
        }

        private void tryEach(Box box, Rivals rivals) {
            for (int i = from; i < to; i++) {
                int number = numbers[i];
                if (number < usersByView.size() && meets(box, boxes[number].bounds(), boxes[number].bounds())) {
                    rivals.consider(views.get(number), usersByView.get(number));
                }
            }
        }

        private Users users() {
            if (users == null) {
                users = new Users();
                for (int i = from; i < to; i++) {
                    if (numbers[i] < usersByView.size()) {
                        users.addAll(usersByView.get(numbers[i]));
                    }
                }
                users.forEach((use, labels) -> labels.runOptimize());
            }
            return users;
        }

        private void split() {
            if (lower == null) {
                int middle = from;
                for (int i = from; i < to; i++) {
                    if (isLower(boxes[numbers[i]])) {
                        IntArrays.swap(numbers, i, middle++);
                    }
                }
                lower = new Branch(from, middle);
                upper = new Branch(middle, to);
            }
        }

        @Nullable
        Branch halfWith(Box box) {
            return isLower(box) ? lower : upper;
        }

        private boolean isLower(Box box) {
            return box.bounds()[widest] <= least[widest] + spread(widest) / 2;
        }

        private long spread(int bound) {
            return most[bound] - least[bound];
        }
    }
}
