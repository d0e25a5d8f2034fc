package dev.dagsh.runtime.capacity;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Ranks;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The limits that a run lets a graph pass, and the real runtime would not. */
public final class Unenforced {
    private Unenforced() {}

    /** What a built graph needs past the first such limit, in words. A capture has really run, so it passes none. */
    public static Optional<String> passedBy(Plan whole, Settings settings) {
        if (settings.runtime() == RuntimeKind.HOST || whole.graph().capture() != null) {
            return Optional.empty();
        }
        for (Plan plan : new LinkedHashSet<>(Ranks.plans(whole, settings))) {
            Optional<String> need = (settings.runtime() == RuntimeKind.HBG
                            ? onHbg(plan, settings)
                            : pool(plan, settings))
                    .or(() -> fixed(plan, settings));
            if (need.isPresent()) {
                return need;
            }
        }
        return Optional.empty();
    }

    private static Optional<String> onHbg(Plan plan, Settings settings) {
        List<Task> tasks = plan.graph().tasks();
        long window = Resource.WINDOW.size(settings, 0);
        if (settings.hbgWindow().isEmpty() && tasks.size() > window) {
            return Optional.of(String.format(
                    Locale.ROOT, "%,d tasks, where hbg's window holds %,d (error 3)", tasks.size(), window));
        }
        long bytes = 0;
        for (Task task : tasks) {
            bytes += Demand.heapBytes(task);
            if (bytes > settings.heapBytes(0)) {
                return Optional.of("more than hbg's heap of " + Quantities.size(settings.heapBytes(0)) + " at "
                        + task.label() + " (error 2)");
            }
        }
        return Optional.empty();
    }

    private static Optional<String> pool(Plan plan, Settings settings) {
        long size = Resource.DEP_POOL.size(settings, 0);
        if (settings.depPool(0).isPresent() || plan.edges().size() <= size) {
            return Optional.empty();
        }
        List<RingDemand> rings = Demand.ofRun(plan, RuntimeKind.TMR).rings();
        for (int ring = 0; ring < rings.size(); ring++) {
            long need = rings.get(ring).poolEntries(settings.window(ring)).amount();
            if (need > size) {
                return Optional.of(String.format(
                        Locale.ROOT,
                        "up to %,d entries of ring %d's dependency pool, which has %,d (error 4)",
                        need,
                        ring,
                        size));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> fixed(Plan plan, Settings settings) {
        FixedLimits limits = new FixedLimits(plan, settings);
        for (FixedLimit limit : FixedLimit.values()) {
            boolean enforced =
                    limit == FixedLimit.COHORT || (limit == FixedLimit.MAP && settings.runtime() == RuntimeKind.TMR);
            Optional<FixedLimit.Breach> breach = enforced ? Optional.empty() : limits.breach(limit);
            if (breach.isPresent()) {
                return Optional.of(breach.get().inWords());
            }
        }
        return Optional.empty();
    }
}
