package dev.dagsh.runtime.tensor;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parts of a view. */
public final class Parts {
    private Parts() {}

    /**
     * Reads a view of the same tensor, and gives it if it lies within this one. A capture knows no shape for a tensor,
     * so slices are then of the shape that the view's strides imply.
     */
    public static @Nullable View of(View view, String text) {
        Tensor tensor = view.tensor();
        boolean implied =
                tensor.shape().length == 1 && view.isBox() && (view.rank() > 1 || view.dtype() != tensor.dtype());
        Tensor shaped = implied ? new Tensor(tensor.name(), impliedShape(view), view.dtype(), false) : tensor;
        View given = View.parse(text, name -> shaped);
        View part = !implied && given.version() == view.version()
                ? given
                : View.strided(tensor, given.dtype(), view.version(), given.offset(), given.shape(), given.strides());
        return holds(view, part) ? part : null;
    }

    private static long[] impliedShape(View box) {
        long[] shape = new long[box.rank()];
        long elements = box.tensor().bytes() / box.dtype().bytes();
        Arrays.setAll(shape, axis -> (axis == 0 ? elements : box.stride(axis - 1)) / box.stride(axis));
        return shape;
    }

    private static boolean holds(View view, View part) {
        if (part.dtype() != view.dtype() || part.offset() < view.offset() || part.last() > view.last()) {
            return false;
        }
        boolean dense = view.isBox() && view.elements() == view.last() - view.offset() + 1;
        return dense || staysInside(view, part);
    }

    /** Counts the part's start and strides in steps along the view's axes, the widest first. None may run over. */
    private static boolean staysInside(View view, View part) {
        long start = part.offset() - view.offset();
        long[] strides = part.strides();
        for (int axis : widestFirst(view)) {
            long reach = start / view.stride(axis);
            start %= view.stride(axis);
            for (int own = 0; own < strides.length; own++) {
                reach += (part.size(own) - 1) * (strides[own] / view.stride(axis));
                strides[own] %= view.stride(axis);
            }
            if (reach >= view.size(axis)) {
                return false;
            }
        }
        return start == 0
                && IntStream.range(0, strides.length).allMatch(own -> strides[own] == 0 || part.size(own) == 1);
    }

    private static List<Integer> widestFirst(View view) {
        return IntStream.range(0, view.rank())
                .filter(axis -> view.size(axis) > 1)
                .boxed()
                .sorted(Comparator.comparingLong(view::stride).reversed())
                .toList();
    }
}
