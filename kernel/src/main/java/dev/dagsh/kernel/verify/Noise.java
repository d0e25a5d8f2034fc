package dev.dagsh.kernel.verify;

import dev.dagsh.kernel.value.Value;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;

/** Arbitrary values that depend on a seed and a name alone, so that two runs agree on them whatever their order. */
record Noise(long seed) {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int INTEGERS = 8;

    /** The contents of a cell or parameter: a real in [-1, 1), or an integer in [0, 8). */
    Value contents(boolean integer, String name, List<Long> place) {
        double unit = unit(name, place);
        return integer ? new Value.Int((long) (unit * INTEGERS)) : new Value.Real(2 * unit - 1);
    }

    /** The result of {@code qd.random}: a real in [0, 1), or an integer that is not negative. */
    Value draw(boolean integer, long site, long turn) {
        double unit = unit("qd.random", List.of(site, turn));
        return integer ? new Value.Int((long) (unit * Integer.MAX_VALUE)) : new Value.Real(unit);
    }

    private double unit(String name, List<Long> place) {
        long hash = mix(mix(0, seed), name.hashCode());
        for (long number : place) {
            hash = mix(hash, number);
        }
        return (double) (hash >>> 11) * 0x1p-53;
    }

    private static long mix(long hash, long number) {
        return HashCommon.murmurHash3(hash + (number + 1) * GOLDEN_RATIO);
    }
}
