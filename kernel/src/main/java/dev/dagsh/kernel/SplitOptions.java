package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.Guard;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to decide.
 *
 * @param kernel the name of the kernels to keep, or null for all
 * @param same groups of arrays that are each one buffer
 * @param definitions the value of each setting that is given one, as Python
 * @param against an older version of the project, whose constructs count as cached
 * @param accesses whether each launch lists the arrays that it touches
 */
public record SplitOptions(
        @Nullable String kernel,
        Guard guard,
        List<List<String>> same,
        Map<String, String> definitions,
        @Nullable Project against,
        boolean verify,
        boolean accesses) {

    /** All kernels under a guard, and nothing else. */
    public static SplitOptions under(Guard guard) {
        return new SplitOptions(null, guard, List.of(), Map.of(), null, false, false);
    }

    public SplitOptions with(Guard other) {
        return new SplitOptions(kernel, other, same, definitions, against, verify, accesses);
    }
}
