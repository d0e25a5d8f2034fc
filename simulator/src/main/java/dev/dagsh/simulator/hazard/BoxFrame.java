package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.tensor.Dimensions;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * The row-major shape, in bytes, that most of a buffer's views suggest. The runtime's own overlap rule gives up on
 * columns, transposes and steps; in this frame they are boxes like any slice.
 */
final class BoxFrame {
    /** Everything past this byte is filed at it. */
    private static final long END = Dimensions.MAX_ELEMENTS;

    /**
     * A view's bounding box.
     *
     * @param bounds the first and the last position on each axis in turn
     * @param full whether the view has every byte of it
     */
    @SuppressWarnings("ArrayRecordComponent") // Boxes are never compared.
    record Box(long[] bounds, boolean full) {}

    private final long[] strides;

    BoxFrame(Collection<View> views) {
        strides = views.stream()
                .collect(Collectors.groupingBy(BoxFrame::framing, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<List<Long>, Long>comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(List.of(1L))
                .stream()
                .mapToLong(Long::longValue)
                .toArray();
    }

    /** The view's strides in bytes, largest first, as far as each divides the one before; and last of all, 1. */
    private static List<Long> framing(View view) {
        int width = view.dtype().bytes();
        List<Long> descending = LongStream.of(view.strides())
                .filter(stride -> stride > 1 && stride <= Dimensions.MAX_ELEMENTS / width)
                .mapToObj(stride -> stride * width)
                .sorted(Comparator.reverseOrder())
                .distinct()
                .limit(Dimensions.MAX_RANK - 1)
                .collect(Collectors.toList());
        for (int i = 1; i < descending.size(); i++) {
            if (descending.get(i - 1) % descending.get(i) != 0) {
                descending.subList(i, descending.size()).clear();
            }
        }
        descending.add(1L);
        return descending;
    }

    /** The view must not be empty. */
    Box around(View view) {
        long first = byteAt(view, view.offset(), 0);
        long last = byteAt(view, view.last(), view.dtype().bytes() - 1);
        long[] shape = new long[strides.length];
        Arrays.fill(shape, 1);
        boolean full = stretch(shape, 1, view.dtype().bytes());
        for (int axis : innermostFirst(view)) {
            full &= stretch(shape, view.stride(axis) * view.dtype().bytes(), view.size(axis));
        }
        long[] bounds = new long[2 * strides.length];
        boolean wraps = last == END;
        for (int axis = 0; axis < strides.length; axis++) {
            bounds[2 * axis] = (axis == 0 ? first : first % strides[axis - 1]) / strides[axis];
            bounds[2 * axis + 1] = bounds[2 * axis] + shape[axis] - 1;
            wraps |= axis > 0 && bounds[2 * axis + 1] >= size(axis);
        }
        return wraps ? wholeRows(first, last) : new Box(bounds, full);
    }

    private Box wholeRows(long first, long last) {
        long[] bounds = new long[2 * strides.length];
        bounds[0] = first / strides[0];
        bounds[1] = last / strides[0];
        for (int axis = 1; axis < strides.length; axis++) {
            bounds[2 * axis + 1] = size(axis) - 1;
        }
        return new Box(bounds, false);
    }

    private static int[] innermostFirst(View view) {
        int[] axes = new int[view.rank()];
        Arrays.setAll(axes, axis -> axis);
        IntArrays.unstableSort(axes, (a, b) -> Long.compare(view.stride(a), view.stride(b)));
        return axes;
    }

    private static long byteAt(View view, long element, int within) {
        return element < 0 || element > END
                ? END
                : Math.min(END, element * view.dtype().bytes() + within);
    }

    /** Grows a box by {@code count - 1} steps of {@code step} bytes. Returns whether they leave no gap in it. */
    private boolean stretch(long[] shape, long step, long count) {
        boolean gapless = true;
        long rest = count == 1 ? 0 : step;
        for (int axis = 0; axis < strides.length; axis++) {
            long along = rest / strides[axis];
            rest %= strides[axis];
            gapless &= along == 0 || (rest == 0 && along <= shape[axis]);
            shape[axis] += along * (count - 1);
        }
        return gapless;
    }

    private long size(int innerAxis) {
        return strides[innerAxis - 1] / strides[innerAxis];
    }
}
