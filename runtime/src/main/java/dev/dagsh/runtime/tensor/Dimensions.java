package dev.dagsh.runtime.tensor;

import dev.dagsh.runtime.input.BadInputException;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Shapes and strides as users write them: {@code 16x16}. */
public final class Dimensions {
    public static final int MAX_RANK = 5;

    /** The most elements in a tensor, and the furthest that a view reaches. Sums of byte offsets then fit a long. */
    public static final long MAX_ELEMENTS = 1L << 56;

    private static final Pattern SEPARATOR = Pattern.compile("[xX×,]");

    private Dimensions() {}

    /** Reads sizes that stand between {@code x} or commas. */
    public static long[] parse(String text) {
        try {
            return Arrays.stream(SEPARATOR.split(text, -1))
                    .mapToLong(size -> Long.parseLong(size.strip()))
                    .toArray();
        } catch (NumberFormatException e) {
            throw new BadInputException("'" + text + "' is not a shape; write sizes such as 16x16", e);
        }
    }

    public static String format(long[] sizes) {
        return Arrays.stream(sizes).mapToObj(Long::toString).collect(Collectors.joining("x"));
    }

    /** The strides of a dense row-major array of this shape. */
    public static long[] rowMajorStrides(long[] shape) {
        elements(shape);
        long[] strides = new long[shape.length];
        long stride = 1;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            strides[axis] = stride;
            stride *= Math.max(1, shape[axis]);
        }
        return strides;
    }

    /** The product of a shape's sizes. Refuses a shape that no tensor may have. */
    static long elements(long[] shape) {
        if (shape.length == 0 || shape.length > MAX_RANK) {
            throw new BadInputException("a shape has 1 to " + MAX_RANK + " dimensions, not " + shape.length);
        }
        long product = 1;
        boolean empty = false;
        for (long size : shape) {
            if (size < 0) {
                throw new BadInputException("no size in a shape can be negative: " + format(shape));
            }
            if (size > MAX_ELEMENTS / product) {
                throw new BadInputException("shape " + format(shape) + " is past the limit of 2^56 elements");
            }
            product *= Math.max(1, size);
            empty |= size == 0;
        }
        return empty ? 0 : product;
    }
}
