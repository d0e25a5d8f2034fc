package dev.dagsh.runtime.timing;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How long each core of each block of one task ran: block by block, and within a block the AIC first. Immutable. */
public final class BlockTimes {
    public static final BlockTimes NONE = new BlockTimes();

    private final long[] nanos;
    private final long meanNanos;

    public BlockTimes(long... nanos) {
        this.nanos = nanos.clone();
        Arrays.stream(nanos).forEach(Timing::requireDuration);
        meanNanos = Math.round(Arrays.stream(nanos).average().orElse(0));
    }

    public boolean isEmpty() {
        return nanos.length == 0;
    }

    public long meanNanos() {
        return meanNanos;
    }

    /** A task that has more parts than were measured goes through the times again. */
    public long nanos(int part) {
        return nanos[part % nanos.length];
    }

    /** Each time multiplied. */
    public BlockTimes times(double factor) {
        return new BlockTimes(
                Arrays.stream(nanos).map(each -> Math.round(each * factor)).toArray());
    }

    public long[] toArray() {
        return nanos.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BlockTimes that && Arrays.equals(nanos, that.nanos);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(nanos);
    }
}
