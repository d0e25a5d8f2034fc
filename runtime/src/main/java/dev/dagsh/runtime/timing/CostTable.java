package dev.dagsh.runtime.timing;

import java.util.Map;

/**
 * What the runtime's own work costs in a timed run.
 *
 * @param measured the costs that a capture gave, in nanoseconds; the others have their defaults
 */
public record CostTable(Map<Cost, Long> measured) {
    public static final CostTable DEFAULT = new CostTable(Map.of());

    public CostTable {
        measured = Map.copyOf(measured);
        measured.values().forEach(Timing::requireDuration);
    }

    public long nanos(Cost cost) {
        return measured.getOrDefault(cost, cost.defaultNanos());
    }
}
