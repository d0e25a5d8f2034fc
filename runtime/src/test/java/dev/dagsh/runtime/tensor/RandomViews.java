package dev.dagsh.runtime.tensor;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;

/** Views of one small buffer: mostly slices, and some of every odd kind that a capture can hold. */
final class RandomViews {
    private static final DType[] DTYPES = {DType.F32, DType.F32, DType.F32, DType.F16, DType.I64, DType.I32};

    private final Random random;
    private final Tensor tensor;

    RandomViews(Random random) {
        long[][] shapes = {{96}, {12, 8}, {32, 32}, {4, 6, 5}};
        this.random = random;
        this.tensor = new Tensor("K", shapes[random.nextInt(shapes.length)], DType.F32, false);
    }

    Tensor tensor() {
        return tensor;
    }

    View next() {
        return random.nextInt(4) == 0 ? strided() : slice();
    }

    private View slice() {
        View whole = View.parse(random.nextInt(8) == 0 ? "K.T" : "K", name -> tensor);
        StringJoiner text = new StringJoiner(",", whole + "[", "]");
        for (long size : whole.shape()) {
            long start = random.nextLong(size);
            long stop = start + 1 + random.nextLong(random.nextBoolean() ? size - start : Math.min(3, size - start));
            text.add(
                    switch (random.nextInt(12)) {
                        case 0 -> "" + start;
                        case 1 -> start + ":" + stop + ":" + (2 + random.nextInt(3));
                        case 2 -> ":";
                        default -> start + ":" + stop;
                    });
        }
        return View.parse(text.toString(), name -> tensor);
    }

    private View strided() {
        int rank = 1 + random.nextInt(3);
        long[] shape = random.longs(rank, 1, 6).toArray();
        long[] strides = random.nextBoolean() ? random.longs(rank, 1, 20).toArray() : Dimensions.rowMajorStrides(shape);
        long base = random.nextInt(10) == 0 ? Long.MAX_VALUE - 40 : 0;
        DType dtype = base == 0 ? DTYPES[random.nextInt(DTYPES.length)] : DType.F32;
        return View.strided(tensor, dtype, random.nextInt(8) / 6, base + random.nextInt(100), shape, strides);
    }

    /** Every byte of a view, the slow way. Bytes past 2^64 would wrap round, so far views are set apart by sign. */
    static Set<Long> bytes(View view) {
        Set<Long> bytes = new HashSet<>();
        boolean far = view.offset() < 0 || view.offset() > Integer.MAX_VALUE;
        for (long index = 0; index < view.elements(); index++) {
            long element = far ? view.offset() - Long.MAX_VALUE - 1_000_000 : view.offset();
            long rest = index;
            for (int axis = 0; axis < view.rank(); axis++) {
                element += rest % view.size(axis) * view.stride(axis);
                rest /= view.size(axis);
            }
            for (int i = 0; i < view.dtype().bytes(); i++) {
                bytes.add(element * view.dtype().bytes() + i);
            }
        }
        return bytes;
    }
}
