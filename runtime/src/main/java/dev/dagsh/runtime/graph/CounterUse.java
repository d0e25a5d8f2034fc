package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A signal or a wait of a kernel. A counter has a cell for each sender on each rank, and only grows.
 *
 * @param peer the rank that is signalled or waited for, or {@link #EVERY_PEER}
 * @param count what a wait needs from each sender; 0 in a signal
 */
public record CounterUse(String counter, int peer, int count) {
    public static final int EVERY_PEER = -1;

    private static final Pattern SYNTAX = Pattern.compile("\\s*([^@:,\\s]+)\\s*(?:@([^@:]*))?(?::([^@:]*))?");

    /** Reads {@code C} or {@code C@R}. */
    static CounterUse signal(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches() || parts.group(3) != null) {
            throw new BadInputException("--signal takes COUNTER or COUNTER@RANK, such as sent or sent@1, not '" + text
                    + "'; each block adds 1");
        }
        return new CounterUse(parts.group(1), peer("--signal", parts.group(2)), 0);
    }

    /** Reads {@code C:N} or {@code C@R:N}. */
    static CounterUse await(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches() || parts.group(3) == null) {
            throw new BadInputException(
                    "--wait takes COUNTER:N or COUNTER@RANK:N, such as sent:2 or sent@1:2, not '" + text + "'");
        }
        int count = (int) Quantities.integer("the count of --wait", parts.group(3), 1, Integer.MAX_VALUE);
        return new CounterUse(parts.group(1), peer("--wait", parts.group(2)), count);
    }

    private static int peer(String option, @Nullable String text) {
        return text == null ? EVERY_PEER : Ranks.number("the rank of " + option, text);
    }

    public boolean isWait() {
        return count > 0;
    }

    /** Whether, used on one rank, it signals the other, or waits for it. A lone rank is its own peer. */
    public boolean joins(int rank, int other, int ranks) {
        return peer == EVERY_PEER ? other != rank || ranks == 1 : other == peer;
    }

    public TaskOption option() {
        return isWait() ? TaskOption.WAIT : TaskOption.SIGNAL;
    }

    /** As its option takes it. */
    @Override
    public String toString() {
        return counter + (peer == EVERY_PEER ? "" : "@" + peer) + (isWait() ? ":" + count : "");
    }
}
