package dev.dagsh.runtime.capacity;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;

/**
 * Finds the heap sizes that fit some rings. Where an allocation goes depends on the size and not on the schedule, but
 * wrapping wastes room, so a larger heap can fail where a smaller fits. So the search tries sizes in turn.
 */
public final class HeapSearch {
    public static final long LEAST = 1024;

    private static final long FITS = -1;
    private static final long PLACEMENTS_AT_FIRST = 30_000_000;
    private static final long PLACEMENTS_AN_ALLOCATION = 100;

    /** A size that fits. It is not known to be the least if the search ran out of its budget. */
    public record Found(long bytes, boolean least) {}

    /** A ring's allocations, each with the number of those that have retired before it. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    private record Allocations(long[] bytes, int[] retired) {
        static Allocations of(RingDemand ring) {
            LongArrayList bytes = new LongArrayList();
            IntArrayList retired = new IntArrayList();
            int[] before = new int[ring.slots().size()];
            for (int slot = 0; slot < before.length; slot++) {
                before[slot] = bytes.size();
                if (ring.slots().get(slot).bytes() > 0) {
                    bytes.add(ring.slots().get(slot).bytes());
                    retired.add(before[ring.tail(slot)]);
                }
            }
            return new Allocations(bytes.toLongArray(), retired.toIntArray());
        }
    }

    private final List<Allocations> rings;
    private final long[] ends;
    private long mostLive = LEAST;
    private long safe = LEAST;
    private long placements;

    public HeapSearch(List<RingDemand> demands) {
        rings = demands.stream().map(Allocations::of).toList();
        ends = new long
                [1 + rings.stream().mapToInt(ring -> ring.bytes.length).max().orElse(0)];
        for (int ring = 0; ring < rings.size(); ring++) {
            long live = demands.get(ring).liveBytes().amount();
            long largest = 0;
            long all = 0;
            for (long bytes : rings.get(ring).bytes) {
                largest = Math.max(largest, bytes);
                all = Math.min(all + bytes, Long.MAX_VALUE / 2);
            }
            mostLive = Math.max(mostLive, live);
            safe = Math.max(safe, Math.min(all, live + largest));
        }
    }

    /** No smaller size can fit. */
    public long mostLive() {
        return mostLive;
    }

    /** This size fits, and so does every larger one: a wrap wastes less than the largest allocation. */
    public long safe() {
        return safe;
    }

    public boolean fits(long size) {
        return size >= safe || nextToTry(size) == FITS;
    }

    public Found least() {
        long budget = placements + PLACEMENTS_AT_FIRST + PLACEMENTS_AN_ALLOCATION * ends.length;
        long size = mostLive;
        while (placements < budget) {
            long next = size >= safe ? FITS : nextToTry(size);
            if (next == FITS) {
                return new Found(size, true);
            }
            size = next;
        }
        return new Found(bisect(size), false);
    }

    /** Some size from {@code from} on that fits, and is just above one that does not. */
    private long bisect(long from) {
        long failing = from - LEAST;
        long fitting = safe;
        while (fitting - failing > LEAST) {
            long middle = failing + (fitting - failing) / 2 / LEAST * LEAST;
            if (fits(middle)) {
                fitting = middle;
            } else {
                failing = middle;
            }
        }
        return fitting;
    }

    private long nextToTry(long size) {
        for (Allocations ring : rings) {
            long next = nextToTry(ring, new Heap(size, true, true));
            if (next != FITS) {
                return next;
            }
        }
        return FITS;
    }

    /** {@link #FITS}, or else the next size at which some allocation would not wrap. All those between fail alike. */
    private long nextToTry(Allocations ring, Heap heap) {
        long next = Long.MAX_VALUE;
        int restartedAt = 0;
        for (int i = 0; i < ring.bytes.length; i++) {
            placements++;
            long bytes = ring.bytes[i];
            long offset = heap.place(ends[i], ring.retired[i] > restartedAt ? ends[ring.retired[i]] : 0, bytes);
            next = ends[i] + bytes > heap.size() ? Math.min(next, ends[i] + bytes) : next;
            if (offset == Heap.NO_ROOM) {
                return next;
            }
            restartedAt = offset == Heap.RESTART ? i : restartedAt;
            ends[i + 1] = Math.max(offset, 0) + bytes;
        }
        return FITS;
    }
}
