package dev.dagsh.runtime.tensor;

import dev.dagsh.runtime.input.BadInputException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A named, dense, row-major buffer. */
public final class Tensor {
    /** The most elements that can have values, in one tensor and in all that a graph's kernels use. */
    public static final int MAX_VALUES = 1 << 20;

    private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*");

    private final String name;
    private final long[] shape;
    private final DType dtype;
    private final boolean manualDep;
    private final long elements;
    private final View whole;
    private final double @Nullable [] data;

    /** Refuses a name that is no identifier, and a shape past the limits. */
    public Tensor(String name, long[] shape, DType dtype, boolean manualDep) {
        this(name, shape, dtype, manualDep, null);
    }

    private Tensor(String name, long[] shape, DType dtype, boolean manualDep, double @Nullable [] data) {
        if (!isName(name)) {
            throw new BadInputException(
                    "'" + name + "' cannot name a tensor; use letters, digits and _, and start with no digit");
        }
        this.name = name;
        this.shape = shape.clone();
        this.dtype = dtype;
        this.manualDep = manualDep;
        this.data = data;
        this.elements = Dimensions.elements(shape);
        this.whole = new View(this, dtype, 0, 0, this.shape, Dimensions.rowMajorStrides(shape), name);
    }

    /** Reads {@code T:256x256:f32}. The dtype may be left out, and is then f32. */
    public static Tensor parse(String text) {
        String[] parts = text.split(":", -1);
        if (parts.length < 2 || parts.length > 3) {
            throw new BadInputException("'" + text + "' is not NAME:SHAPE[:DTYPE], such as T:256x256:f32");
        }
        DType dtype = parts.length == 3 ? DType.parse(parts[2]) : DType.F32;
        return new Tensor(parts[0].strip(), Dimensions.parse(parts[1]), dtype, false);
    }

    /** The same tensor with first values: one for each element in row-major order, or one for all. */
    public Tensor withData(double[] values) {
        requireRoomForValues();
        if (values.length != elements && values.length != 1) {
            throw new BadInputException(name + " has " + elements + " elements, but its data has " + values.length);
        }
        return new Tensor(
                name,
                shape,
                dtype,
                manualDep,
                Arrays.stream(values).map(dtype::nearest).toArray());
    }

    /** Refuses a tensor that is too large to have values. */
    public void requireRoomForValues() {
        if (elements > MAX_VALUES) {
            throw new BadInputException(
                    name + " has " + elements + " elements, past the limit of " + MAX_VALUES + " that can have values");
        }
    }

    /** What {@link #withData} was given, as the dtype holds it; null for a tensor of zeros. */
    public double @Nullable [] data() {
        return data == null ? null : data.clone();
    }

    /** An element's value before any task has written it. */
    public double firstValue(int element) {
        return data == null ? 0 : data[data.length == 1 ? 0 : element];
    }

    public static boolean isName(String text) {
        return IDENTIFIER.matcher(text).matches();
    }

    public String name() {
        return name;
    }

    public long[] shape() {
        return shape.clone();
    }

    public DType dtype() {
        return dtype;
    }

    /** Whether the user orders its accesses, so that a chip runtime neither looks it up nor inserts it. */
    public boolean manualDep() {
        return manualDep;
    }

    public long elements() {
        return elements;
    }

    public long bytes() {
        return elements * dtype.bytes();
    }

    /** The view of all of it. */
    public View whole() {
        return whole;
    }

    /** The form that {@link #parse} reads. */
    public String declaration() {
        return name + ":" + Dimensions.format(shape) + ":" + dtype;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Tensor that
                        && name.equals(that.name)
                        && Arrays.equals(shape, that.shape)
                        && dtype == that.dtype
                        && manualDep == that.manualDep);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
