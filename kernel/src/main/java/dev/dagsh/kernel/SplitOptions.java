package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.Guard;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to decide.
 *
 * @param kernel the name of the kernels to keep, or null for all
 * @param same groups of arrays that are each one buffer
 * @param against an older version of the file, whose constructs count as cached
 */
public record SplitOptions(
        @Nullable String kernel,
        Guard guard,
        List<List<String>> same,
        @Nullable KernelFile against,
        boolean verify) {
    /** All kernels under a guard, and nothing else. */
    public static SplitOptions under(Guard guard) {
        return new SplitOptions(null, guard, List.of(), null, false);
    }
}
