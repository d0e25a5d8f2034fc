package dev.dagsh.runtime.timing;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime's own work costs in a timed run, in nanoseconds.
 *
 * @param measured the costs that a capture gave
 * @param chosen those that the user has set, which go before the others
 */
public record CostTable(Map<Cost, Long> measured, Map<Cost, Long> chosen) {
    public static final CostTable DEFAULT = new CostTable(Map.of());

    public CostTable {
        measured = Map.copyOf(measured);
        chosen = Map.copyOf(chosen);
        measured.values().forEach(Timing::requireDuration);
    }

    public CostTable(Map<Cost, Long> measured) {
        this(measured, Map.of());
    }

    public CostTable choosing(Map<Cost, Long> costs) {
        return new CostTable(measured, costs);
    }

    public long nanos(Cost cost) {
        Long set = setFor(cost);
        if (set != null) {
            return set;
        }
        Cost standIn = cost.standIn();
        return measured.getOrDefault(cost, standIn == null ? cost.defaultNanos() : nanos(standIn));
    }

    /** Whether its value is the capture's. */
    public boolean isMeasured(Cost cost) {
        return measured.containsKey(cost) && !isChosen(cost);
    }

    public boolean isChosen(Cost cost) {
        return setFor(cost) != null;
    }

    private @Nullable Long setFor(Cost cost) {
        Cost standIn = cost.standIn();
        return chosen.getOrDefault(cost, standIn == null ? null : chosen.get(standIn));
    }
}
