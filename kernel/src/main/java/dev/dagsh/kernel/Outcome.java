package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.decide.Reason;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What became of a kernel under one setting.
 *
 * @param settings the conditions that this assumes; none if the kernel has only one case
 * @param reason why it stays whole, or null if it splits
 * @param verified whether its split computes the same values; null if that was not or could not be tried
 * @param exactDisagrees whether {@link Guard#EXACT} decides the other way
 * @param distinct the pairs of arrays that its split takes to be separate buffers
 * @param unseen the calls that it is decided without seeing into
 * @param excerpts the code at fault
 * @param launches its constructs if it splits, itself if it is whole, and none if it is unsupported
 */
public record Outcome(
        Map<String, Boolean> settings,
        int constructs,
        @Nullable Reason reason,
        @Nullable Boolean verified,
        String detail,
        boolean exactDisagrees,
        List<List<String>> distinct,
        List<String> unseen,
        List<Excerpt> excerpts,
        List<Launch> launches) {

    /** A line of source, with {@code length} characters marked from {@code column}, counted from 1. */
    public record Excerpt(String file, int line, int column, int length, String text, String label) {}

    /**
     * Code that is compiled and launched as one.
     *
     * @param code how it begins
     * @param copied how many statements its slice has
     */
    public record Launch(String file, int line, String code, int copied, boolean cached, List<Access> accesses) {}

    /** A launch's use of a whole buffer. */
    public record Access(Tensor buffer, boolean writes) {}

    public boolean splits() {
        return reason == null;
    }

    public int cacheHits() {
        return (int) launches.stream().filter(Launch::cached).count();
    }

    /** Whether no condition holds in one and fails in the other. */
    public boolean isCompatibleWith(Outcome other) {
        return settings.entrySet().stream()
                .allMatch(setting -> other.settings
                        .getOrDefault(setting.getKey(), setting.getValue())
                        .equals(setting.getValue()));
    }

    public String condition() {
        return condition(settings);
    }

    /** Settings in words: {@code cfg.pin and not cfg.mode == 2}. */
    public static String condition(Map<String, Boolean> settings) {
        return settings.entrySet().stream()
                .map(setting -> (setting.getValue() ? "" : "not ") + setting.getKey())
                .collect(Collectors.joining(" and "));
    }
}
