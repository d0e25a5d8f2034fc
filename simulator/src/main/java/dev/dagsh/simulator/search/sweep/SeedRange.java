package dev.dagsh.simulator.search.sweep;

import dev.dagsh.runtime.input.BadInputException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The seeds from {@code first} up to, but without, {@code end}. */
public record SeedRange(long first, long end) {
    public static SeedRange of(long first, long count) {
        if (first < 0 || count < 0 || count > Long.MAX_VALUE - first) {
            throw new BadInputException("a sweep's seeds are from 0 to " + (Long.MAX_VALUE - 1) + ", so " + count
                    + " cannot start at " + first);
        }
        return new SeedRange(first, first + count);
    }

    public long count() {
        return end - first;
    }

    public long last() {
        return end - 1;
    }

    /** One of so many consecutive shares, counted from 1. Their sizes differ by one at most. */
    public SeedRange shard(long index, long shards) {
        return new SeedRange(boundary(index - 1, shards), boundary(index, shards));
    }

    boolean contains(long seed) {
        return seed >= first && seed < end;
    }

    /** Ranges that do not overlap, in order, with neighbours joined and empty ones left out. */
    static List<SeedRange> join(List<SeedRange> ranges) {
        List<SeedRange> joined = new ArrayList<>();
        ranges.stream()
                .filter(range -> range.count() > 0)
                .sorted(Comparator.comparingLong(SeedRange::first))
                .forEachOrdered(range -> {
                    int last = joined.size() - 1;
                    if (last >= 0 && joined.get(last).end == range.first) {
                        joined.set(last, new SeedRange(joined.get(last).first, range.end));
                    } else {
                        joined.add(range);
                    }
                });
        return List.copyOf(joined);
    }

    /** What ranges that are in order and apart leave out, from {@code first} up to {@code end}. */
    public static List<SeedRange> gaps(List<SeedRange> ranges, long first, long end) {
        List<SeedRange> gaps = new ArrayList<>();
        long from = first;
        for (SeedRange range : ranges) {
            gaps.add(new SeedRange(from, range.first));
            from = range.end;
        }
        gaps.add(new SeedRange(from, end));
        return join(gaps);
    }

    private long boundary(long index, long shards) {
        BigInteger scaled = BigInteger.valueOf(count()).multiply(BigInteger.valueOf(index));
        return first + scaled.divide(BigInteger.valueOf(shards)).longValueExact();
    }

    @Override
    public String toString() {
        return count() == 1 ? Long.toString(first) : first + "-" + last();
    }
}
