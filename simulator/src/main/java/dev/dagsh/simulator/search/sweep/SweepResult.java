package dev.dagsh.simulator.search.sweep;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What some seeds of one scene came to.
 *
 * @param seeds in order, and apart
 * @param faults the kinds that occurred and are not allowed, in the order of {@link FaultKind}
 * @param allowed runs that ended in an allowed fault, and so count as ok
 */
public record SweepResult(
        Subject subject, List<SeedRange> seeds, Map<FaultKind, Count> faults, Count inconclusive, long allowed) {

    /** What was swept. Only results with the same subject add up. */
    public record Subject(String graphHash, Settings settings, Set<FaultKind> allow) {}

    static SweepResult empty(Subject subject) {
        return new SweepResult(subject, List.of(), Map.of(), Count.NONE, 0);
    }

    /** Adds up results that have one subject and share no seed. */
    static SweepResult sum(List<SweepResult> parts) {
        List<SeedRange> seeds = new ArrayList<>();
        Map<FaultKind, Count> faults = new EnumMap<>(FaultKind.class);
        Count inconclusive = Count.NONE;
        long allowed = 0;
        for (SweepResult part : parts) {
            seeds.addAll(part.seeds);
            part.faults.forEach((kind, count) -> faults.merge(kind, count, Count::plus));
            inconclusive = inconclusive.plus(part.inconclusive);
            allowed += part.allowed;
        }
        return new SweepResult(parts.get(0).subject, SeedRange.join(seeds), faults, inconclusive, allowed);
    }

    public long runs() {
        return seeds.stream().mapToLong(SeedRange::count).sum();
    }

    public long failures() {
        return faults.values().stream().mapToLong(Count::runs).sum();
    }

    /** The lowest seed of each kind of fault, in rising order. */
    public List<Long> firstSeeds() {
        return faults.values().stream().map(Count::firstSeed).sorted().toList();
    }

    public @Nullable Long firstFailingSeed() {
        return faults.isEmpty() ? null : firstSeeds().get(0);
    }

    public Interval rateInterval() {
        return Interval.wilson(failures(), runs());
    }
}
