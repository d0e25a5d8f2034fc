package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.tensor.Dimensions;
import dev.dagsh.runtime.tensor.ExactOverlap;
import dev.dagsh.runtime.tensor.Overlap;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Puts into words the elements that two overlapping views share. */
final class SharedRegion {
    private static final int MOST_TRIED = 4096;
    private static final int MOST_LISTED = 3;

    private SharedRegion() {}

    static String describe(View a, View b) {
        View smaller = a.elements() <= b.elements() ? a : b;
        View larger = a.elements() <= b.elements() ? b : a;
        boolean inside = smaller.equals(larger)
                || Overlap.of(larger, smaller) == Overlap.COVERED
                || (larger.equals(larger.tensor().whole()) && liesInTensor(smaller));
        if (inside && !smaller.toString().contains("=")) {
            return smaller.toString();
        }
        if (a.sharesAxesWith(b)) {
            return box(a, b);
        }
        if (inside) {
            return smaller.toString();
        }
        return smaller.elements() <= MOST_TRIED && liesInTensor(smaller) ? elements(smaller, larger) : common(a, b);
    }

    private static String common(View a, View b) {
        return "the elements common to " + a + " and " + b;
    }

    private static boolean liesInTensor(View view) {
        Tensor tensor = view.tensor();
        return view.dtype() == tensor.dtype() && Long.compareUnsigned(view.last(), tensor.elements()) < 0;
    }

    /** A slice, and the shape that it is a slice of if that is not the tensor's own. */
    private static String box(View a, View b) {
        Tensor tensor = a.tensor();
        long[] shape = new long[a.rank()];
        StringJoiner slice = new StringJoiner(", ", tensor + "[", "]");
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = (axis == 0 ? tensor.bytes() / a.dtype().bytes() : a.stride(axis - 1)) / a.stride(axis);
            long start = Math.max(a.corner(axis), b.corner(axis));
            long stop = Math.min(a.corner(axis) + a.size(axis), b.corner(axis) + b.size(axis));
            slice.add(stop - start == shape[axis] ? ":" : start + ":" + stop);
        }
        String dtype = a.dtype() == tensor.dtype() ? "" : " " + a.dtype();
        boolean ownShape = dtype.isEmpty() && Arrays.equals(shape, tensor.shape());
        return slice + (ownShape ? "" : " (as " + Dimensions.format(shape) + dtype + ")");
    }

    private static String elements(View smaller, View larger) {
        long[] one = {1};
        ExactOverlap overlap = new ExactOverlap();
        List<Long> shared = LongStream.range(0, smaller.elements())
                .map(index -> offsetOf(smaller, index))
                .distinct()
                .filter(at -> overlap.between(View.strided(smaller.tensor(), smaller.dtype(), 0, at, one, one), larger)
                        == ExactOverlap.Answer.SHARED)
                .sorted()
                .boxed()
                .toList();
        if (shared.isEmpty()) {
            return common(smaller, larger);
        }
        String listed = shared.stream()
                .limit(MOST_LISTED)
                .map(offset -> element(smaller.tensor(), offset))
                .collect(Collectors.joining(", "));
        return listed + (shared.size() > MOST_LISTED ? " and " + (shared.size() - MOST_LISTED) + " more" : "");
    }

    private static long offsetOf(View view, long index) {
        long offset = view.offset();
        long rest = index;
        for (int axis = view.rank() - 1; axis >= 0; axis--) {
            offset += rest % view.size(axis) * view.stride(axis);
            rest /= view.size(axis);
        }
        return offset;
    }

    private static String element(Tensor tensor, long offset) {
        View whole = tensor.whole();
        StringJoiner indices = new StringJoiner(", ", tensor + "[", "]");
        for (int axis = 0; axis < whole.rank(); axis++) {
            indices.add(Long.toString(offset / whole.stride(axis) % whole.size(axis)));
        }
        return indices.toString();
    }
}
