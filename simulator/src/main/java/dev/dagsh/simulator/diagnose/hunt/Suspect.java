package dev.dagsh.simulator.diagnose.hunt;

import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.search.sweep.Count;
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A defect that gives the symptom, or with none, a fault of the graph's own.
 *
 * @param trials the sweeps with the defect on, in order; the last is the first in which the fault came
 * @param withoutEarlyDispatch that last again with early dispatch off; null on the host, which has none
 */
public record Suspect(
        @Nullable Defect defect,
        FaultKind fault,
        List<SweepResult> trials,
        @Nullable SweepResult withoutEarlyDispatch) {
    /** The settings under which the fault came, the defect among them. */
    public Settings settings() {
        return hit().subject().settings();
    }

    /** The first that fails under those. */
    public long seed() {
        return requireNonNull(hit().faults().get(fault)).firstSeed();
    }

    public long failuresIn(SweepResult sweep) {
        Count count = sweep.faults().get(fault);
        return count == null ? 0 : count.runs();
    }

    /** By key, the change to the scene without which the fault did not come, and early dispatch if that is so of it. */
    public Map<String, String> needs() {
        Map<String, String> needs = new LinkedHashMap<>(
                settings().changedFrom(trials.get(0).subject().settings()));
        if (withoutEarlyDispatch != null && regardless().isEmpty()) {
            needs.put(Setting.EARLY_DISPATCH.key(), settings().text(Setting.EARLY_DISPATCH));
        }
        return needs;
    }

    /** What was turned off, and the fault still came. */
    public List<Setting> regardless() {
        return withoutEarlyDispatch != null && failuresIn(withoutEarlyDispatch) > 0
                ? List.of(Setting.EARLY_DISPATCH)
                : List.of();
    }

    private SweepResult hit() {
        return trials.get(trials.size() - 1);
    }
}
