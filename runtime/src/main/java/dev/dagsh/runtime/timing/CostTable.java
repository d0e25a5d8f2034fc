package dev.dagsh.runtime.timing;

import java.util.Map;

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

    /** One case of a more general cost has that cost's value unless it was measured, and changes in step with it. */
    public long nanos(Cost cost) {
        Cost general = cost.general();
        if (general == null || chosen.containsKey(cost)) {
            return chosen.getOrDefault(cost, measured.getOrDefault(cost, cost.defaultNanos()));
        }
        Long own = measured.get(cost);
        long before = measured.getOrDefault(general, 0L);
        return own == null || before == 0 ? nanos(general) : Math.round(own * (nanos(general) / (double) before));
    }

    /** Whether its value is the capture's. */
    public boolean isMeasured(Cost cost) {
        Cost general = cost.general();
        return measured.containsKey(cost) && !isChosen(cost) && (general == null || !isChosen(general));
    }

    public boolean isChosen(Cost cost) {
        return chosen.containsKey(cost);
    }
}
