package dev.dagsh.runtime.capacity;

import dev.dagsh.runtime.settings.RuntimeKind;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sizes that fit some rings which have one size between them: one ring of every rank, or all four rings. */
public final class RingFit {
    /** The least window, and the least pool, that the real runtime accepts. */
    public static final long LEAST = 4;

    private final List<RingDemand> rings;
    private final int spareSlots;
    private @Nullable HeapSearch heap;

    public RingFit(List<RingDemand> rings, RuntimeKind runtime) {
        this.rings = rings;
        spareSlots = runtime == RuntimeKind.TMR ? 1 : 0;
    }

    /** One ring of every rank. */
    public static RingFit of(List<Demand> ranks, int ring, RuntimeKind runtime) {
        return new RingFit(ranks.stream().map(rank -> rank.rings().get(ring)).toList(), runtime);
    }

    /** The least window of at least so many slots that the real runtime accepts: a power of two. */
    public static long acceptedWindow(long slots) {
        return slots <= LEAST ? LEAST : Long.highestOneBit(slots - 1) << 1;
    }

    public RingDemand.Need most(Function<RingDemand, RingDemand.Need> need) {
        return rings.stream()
                .map(need)
                .max(Comparator.comparingLong(RingDemand.Need::amount))
                .orElseThrow();
    }

    /** Any window of this many slots fits. */
    public long slots() {
        return most(RingDemand::liveSlots).amount() + spareSlots;
    }

    public long leastWindow() {
        return acceptedWindow(slots());
    }

    public HeapSearch heap() {
        if (heap == null) {
            heap = new HeapSearch(rings);
        }
        return heap;
    }

    /** A smaller window needs no more. */
    public long leastPool(long window) {
        return Math.max(LEAST, most(ring -> ring.poolEntries(window)).amount());
    }
}
