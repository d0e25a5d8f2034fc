package dev.dagsh.simulator.search.sweep;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which shares of a sweep a result holds.
 *
 * @param of how many there are in all
 * @param held their numbers, counted from 1
 */
public record Shards(long of, List<SeedRange> held) {
    public static Shards one(long index, long of) {
        return new Shards(of, List.of(SeedRange.of(index, 1)));
    }

    /** Null unless they are different shares of one division. */
    static @Nullable Shards sum(List<Shards> parts) {
        List<SeedRange> all = parts.stream()
                .flatMap(part -> part.held.stream())
                .sorted(Comparator.comparingLong(SeedRange::first))
                .toList();
        boolean apart = IntStream.range(1, all.size())
                .allMatch(i -> all.get(i - 1).end() <= all.get(i).first());
        long of = parts.get(0).of;
        return apart && parts.stream().allMatch(part -> part.of == of) ? new Shards(of, SeedRange.join(all)) : null;
    }

    public List<SeedRange> missing() {
        return SeedRange.gaps(held, 1, of + 1);
    }
}
