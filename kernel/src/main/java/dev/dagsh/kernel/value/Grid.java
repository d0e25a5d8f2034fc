package dev.dagsh.kernel.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;

/** The points of {@code qd.ndrange}, with the last axis moving fastest. A step of 0 gives none. */
public final class Grid implements Iterable<List<Value>> {
    private final long[] starts;
    private final long[] steps;
    private final long[] lengths;

    /** {@code bounds} holds the start, stop and step of each axis in turn. */
    public Grid(List<Value> bounds) {
        int rank = bounds.size() / 3;
        starts = new long[rank];
        steps = new long[rank];
        lengths = new long[rank];
        for (int axis = 0; axis < rank; axis++) {
            starts[axis] = bounds.get(3 * axis).asLong();
            steps[axis] = bounds.get(3 * axis + 2).asLong();
            long stop = bounds.get(3 * axis + 1).asLong();
            if (steps[axis] != 0) {
                BigDecimal distance = BigDecimal.valueOf(stop).subtract(BigDecimal.valueOf(starts[axis]));
                double length = distance.divide(BigDecimal.valueOf(steps[axis]), 0, RoundingMode.CEILING)
                        .doubleValue();
                lengths[axis] = (long) Math.max(0, length);
            }
        }
    }

    /** How many points it has, which may be more than a {@code long} holds. */
    public double size() {
        return Arrays.stream(lengths).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    @Override
    public Iterator<List<Value>> iterator() {
        return LongStream.range(0, (long) size()).mapToObj(this::point).iterator();
    }

    private List<Value> point(long number) {
        Value[] point = new Value[starts.length];
        long rest = number;
        for (int axis = starts.length - 1; axis >= 0; axis--) {
            point[axis] = new Value.Int(starts[axis] + rest % lengths[axis] * steps[axis]);
            rest /= lengths[axis];
        }
        return List.of(point);
    }
}
