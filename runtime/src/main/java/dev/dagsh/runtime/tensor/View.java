package dev.dagsh.runtime.tensor;

import dev.dagsh.runtime.input.BadInputException;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Some elements of a buffer: a start offset, a shape and positive strides, all counted in elements of the view's
 * own dtype. Offsets are unsigned. Two views are equal if they are laid out alike, however they were written.
 */
public final class View {
    private static final long[] NO_BOX = {};

    private final Tensor tensor;
    private final DType dtype;
    private final int version;
    private final long offset;
    private final long last;
    private final long[] shape;
    private final long[] strides;
    private final long[] corner;
    private final boolean box;
    private final boolean empty;
    private final @Nullable String text;

    View(Tensor tensor, DType dtype, int version, long offset, long[] shape, long[] strides, @Nullable String text) {
        this.tensor = tensor;
        this.dtype = dtype;
        this.version = version;
        this.offset = offset;
        this.shape = shape;
        this.strides = strides;
        this.text = text;
        this.empty = Dimensions.elements(shape) == 0;
        this.last = empty ? offset : lastElement(offset, shape, strides);
        this.corner = empty ? NO_BOX : boxCorner(tensor.bytes() / dtype.bytes(), offset, shape, strides);
        this.box = corner.length > 0;
    }

    /** A view as a capture records it. It may reach past its tensor, whose size is only that of its first use. */
    public static View strided(Tensor tensor, DType dtype, int version, long offset, long[] shape, long[] strides) {
        if (shape.length != strides.length) {
            throw new BadInputException("the view's shape " + Arrays.toString(shape) + " and strides "
                    + Arrays.toString(strides) + " differ in length");
        }
        View view = new View(
                tensor, dtype, version, offset, shape.clone(), tensor.whole().shareStrides(strides.clone()), null);
        return view.equals(tensor.whole()) ? tensor.whole() : view;
    }

    /**
     * Reads {@code K}, a slice such as {@code K.T[0:4]}, or the strided form that {@link #toString} gives.
     *
     * @param tensors finds a tensor by name, or refuses
     */
    public static View parse(String text, Function<String, Tensor> tensors) {
        return ViewSyntax.parse(text, tensors);
    }

    private static long lastElement(long offset, long[] shape, long[] strides) {
        long reach = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            if (strides[axis] < 1) {
                throw new BadInputException("a view's strides must be positive: " + Arrays.toString(strides));
            }
            if (strides[axis] > Dimensions.MAX_ELEMENTS
                    || shape[axis] - 1 > (Dimensions.MAX_ELEMENTS - reach) / strides[axis]) {
                throw new BadInputException("the view reaches past the limit of 2^56 elements");
            }
            reach += (shape[axis] - 1) * strides[axis];
        }
        if (Long.compareUnsigned(offset + reach, offset) < 0) {
            throw new BadInputException("the view ends past the largest 64-bit offset");
        }
        return offset + reach;
    }

    /** Where the view starts in the row-major shape that its strides imply, if it is a box inside that shape. */
    private static long[] boxCorner(long bufferElements, long offset, long[] shape, long[] strides) {
        if (offset < 0 || strides[strides.length - 1] != 1) {
            return NO_BOX;
        }
        long[] corner = new long[shape.length];
        long outer = bufferElements;
        long rest = offset;
        for (int axis = 0; axis < shape.length; axis++) {
            corner[axis] = rest / strides[axis];
            if (outer % strides[axis] != 0 || corner[axis] > outer / strides[axis] - shape[axis]) {
                return NO_BOX;
            }
            rest %= strides[axis];
            outer = strides[axis];
        }
        return corner;
    }

    /** The same elements of another buffer. */
    public View of(Tensor other) {
        return strided(other, dtype, version, offset, shape, strides);
    }

    public Tensor tensor() {
        return tensor;
    }

    public DType dtype() {
        return dtype;
    }

    public int version() {
        return version;
    }

    /** The offset of the first element. */
    public long offset() {
        return offset;
    }

    /** The offset of the last element; for an empty view, its own offset. */
    public long last() {
        return last;
    }

    public int rank() {
        return shape.length;
    }

    public long size(int axis) {
        return shape[axis];
    }

    public long stride(int axis) {
        return strides[axis];
    }

    public long[] shape() {
        return shape.clone();
    }

    public long[] strides() {
        return strides.clone();
    }

    /** This view's own array if it is equal: most slices keep their strides, and are then compared at a glance. */
    long[] shareStrides(long[] others) {
        return Arrays.equals(strides, others) ? strides : others;
    }

    public long elements() {
        return Dimensions.elements(shape);
    }

    /** Whether it has no elements. It then touches nothing, wherever it starts and whatever its strides. */
    public boolean isEmpty() {
        return empty;
    }

    /** Whether the strides imply a row-major shape for the buffer, and the view is a box inside it. */
    public boolean isBox() {
        return box;
    }

    /** Where a {@linkplain #isBox box} starts on an axis. */
    public long corner(int axis) {
        return corner[axis];
    }

    /** Whether both are boxes in one and the same shape, so that they can be compared axis by axis. */
    public boolean sharesAxesWith(View other) {
        return isBox() && other.isBox() && dtype == other.dtype && Arrays.equals(strides, other.strides);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof View that
                        && offset == that.offset
                        && version == that.version
                        && dtype == that.dtype
                        && Arrays.equals(shape, that.shape)
                        && Arrays.equals(strides, that.strides)
                        && tensor.equals(that.tensor));
    }

    @Override
    public int hashCode() {
        int start = tensor.hashCode() * 31 + Long.hashCode(offset * 0x9E3779B97F4A7C15L);
        return ((start * 31 + Arrays.hashCode(shape)) * 1_000_003 + Arrays.hashCode(strides)) * 31 + version;
    }

    /** The view as users write it. {@link #parse} reads it back. */
    @Override
    public String toString() {
        return text != null ? text : ViewSyntax.strided(this);
    }
}
