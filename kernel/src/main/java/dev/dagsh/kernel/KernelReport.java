package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.decide.Reason;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one kernel.
 *
 * @param reason why it stays whole, or null if it splits
 * @param verified whether its split computes the same values; null if that was not or could not be tried
 * @param exactDisagrees whether {@link Guard#EXACT} decides the other way
 * @param excerpts the code at fault, in source order
 * @param launches its constructs if it splits, itself if it is whole, and none if it is unsupported
 */
public record KernelReport(
        String name,
        int constructs,
        @Nullable Reason reason,
        @Nullable Boolean verified,
        String detail,
        boolean exactDisagrees,
        List<Excerpt> excerpts,
        List<Launch> launches) {

    /** A line of source, with {@code length} characters marked from {@code column}, counted from 1. */
    public record Excerpt(int line, int column, int length, String text, String label) {}

    /**
     * Code that is compiled and launched as one.
     *
     * @param code how it begins
     * @param copied how many statements its slice has
     */
    public record Launch(int line, String code, int copied, boolean cached, List<Access> accesses) {}

    /** A launch's use of a whole buffer. */
    public record Access(Tensor buffer, boolean writes) {}

    public boolean splits() {
        return reason == null;
    }

    public int cacheHits() {
        return (int) launches.stream().filter(Launch::cached).count();
    }
}
