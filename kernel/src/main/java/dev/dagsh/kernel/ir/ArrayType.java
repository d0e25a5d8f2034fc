package dev.dagsh.kernel.ir;

import dev.dagsh.kernel.value.ElementType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a declaration says about an array.
 *
 * @param extents one for each dimension, 0 where it is not constant; null if even their number is not declared
 * @param clamped whether an index out of range means the nearest cell
 */
public record ArrayType(ElementType element, @Nullable List<Long> extents, boolean clamped) {
    public static final ArrayType UNDECLARED = new ArrayType(ElementType.F32, null, false);

    private static final long ASSUMED_EXTENT = 8;

    /** Whether it is declared with exactly this many dimensions. */
    public boolean hasRank(int rank) {
        return extents != null && extents.size() == rank;
    }

    /** Its declared number of dimensions, or else {@code assumed}. */
    public int rankOr(int assumed) {
        return extents == null ? assumed : extents.size();
    }

    public boolean hasConstantExtent(int axis) {
        return extents != null && axis < extents.size() && extents.get(axis) > 0;
    }

    public long extent(int axis) {
        return extents != null && hasConstantExtent(axis) ? extents.get(axis) : ASSUMED_EXTENT;
    }
}
