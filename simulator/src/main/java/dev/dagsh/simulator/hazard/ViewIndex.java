package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.Dimensions;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.TensorMap;
import dev.dagsh.runtime.tensor.View;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Narrows down which views of a buffer may share a byte with another. The runtime's own overlap rule gives up on
 * columns, transposes and steps, and would find them all. So each view is filed under its bounding box in one frame:
 * the row-major shape, in bytes, that most of the buffer's views suggest.
 */
final class ViewIndex {
    private final long[] strides;
    private final Tensor frame;
    private final TensorMap boxes = new TensorMap();
    private final IntArrayList found = new IntArrayList();

    /** An empty index that suits these views. */
    ViewIndex(Collection<View> views) {
        strides = views.stream()
                .collect(Collectors.groupingBy(ViewIndex::framing, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<List<Long>, Long>comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(List.of(1L))
                .stream()
                .mapToLong(Long::longValue)
                .toArray();
        long bytes = Dimensions.MAX_ELEMENTS / strides[0] * strides[0];
        frame = new Tensor("frame", new long[] {bytes}, DType.U8, false);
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

    void add(View view, int number) {
        boxes.insert(0, boundingBox(view), number);
    }

    /** The numbers of all views that overlap this one, and maybe of others. The list lasts until the next call. */
    IntList near(View view) {
        boxes.lookup(0, boundingBox(view), found);
        return found;
    }

    private View boundingBox(View view) {
        long first = byteAt(view, view.offset(), 0);
        long last = byteAt(view, view.last(), view.dtype().bytes() - 1);
        long[] shape = new long[strides.length];
        Arrays.fill(shape, 1);
        if (last < frame.elements() - 1) {
            stretch(shape, 1, view.dtype().bytes());
            for (int axis = 0; axis < view.rank(); axis++) {
                stretch(shape, view.stride(axis) * view.dtype().bytes(), view.size(axis));
            }
            if (fitsRows(first, shape)) {
                return View.strided(frame, DType.U8, 0, first, shape, strides);
            }
        }
        // It wraps round the end of some axis, so take all the rows that it touches.
        Arrays.setAll(shape, axis -> axis == 0 ? last / strides[0] - first / strides[0] + 1 : size(axis));
        return View.strided(frame, DType.U8, 0, first - first % strides[0], shape, strides);
    }

    /** Everything past the end of the frame is filed at its end. */
    private long byteAt(View view, long element, int within) {
        long end = frame.elements() - 1;
        return element < 0 || element > end
                ? end
                : Math.min(end, element * view.dtype().bytes() + within);
    }

    /** Grows a box by {@code count - 1} steps of {@code step} bytes. */
    private void stretch(long[] shape, long step, long count) {
        long rest = step;
        for (int axis = 0; axis < strides.length; axis++) {
            shape[axis] += rest / strides[axis] * (count - 1);
            rest %= strides[axis];
        }
    }

    private boolean fitsRows(long first, long[] shape) {
        for (int axis = 1; axis < strides.length; axis++) {
            if (first % strides[axis - 1] / strides[axis] + shape[axis] > size(axis)) {
                return false;
            }
        }
        return true;
    }

    private long size(int innerAxis) {
        return strides[innerAxis - 1] / strides[innerAxis];
    }
}
