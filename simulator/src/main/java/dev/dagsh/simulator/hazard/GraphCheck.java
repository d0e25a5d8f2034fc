package dev.dagsh.simulator.hazard;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Ranks;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/**
 * All that {@code check} finds in a graph. Each analysis is an {@link Ancestry.Visitor}, and they share one walk.
 *
 * @param lostEdges promised edges that map edits remove, with no other path
 * @param escapes a use of each allocated tensor that is named after its creator's scope has ended
 * @param unretained a use of each other allocated tensor that may be freed under a task of a manual scope
 */
public record GraphCheck(RaceReport races, List<Edge> lostEdges, List<LateUse> escapes, List<LateUse> unretained) {
    /** The plan to check: it has the graph's own map edits, and none of the runtime's defects. */
    public static Plan plan(Graph graph, Settings settings) {
        return Plan.of(graph, withoutDefects(settings));
    }

    /** One for each different rank, with the order and the races of its {@code get}, {@code put} and predicates. */
    public static List<GraphCheck> ofRanks(Plan whole, Settings settings) {
        List<GraphCheck> checks = new ArrayList<>();
        for (Plan plan : distinctRanks(whole, settings)) {
            GraphCheck check = of(CallOrder.of(plan, withoutDefects(settings)), settings.runtime());
            OutsideAccesses.races(plan).forEach(check.races::add);
            checks.add(check);
        }
        return checks;
    }

    /** {@link Fixes} for each different rank, and an edge for each race of a predicate. */
    public static List<Fixes.Fix> fixes(Plan whole, Settings settings, Concern least) {
        List<Fixes.Fix> fixes = new ArrayList<>();
        for (Plan plan : distinctRanks(whole, settings)) {
            fixes.addAll(Fixes.of(CallOrder.of(plan, withoutDefects(settings)), least));
            OutsideAccesses.races(plan).stream()
                    .filter(race -> !race.isWithCall(whole.graph()))
                    .forEach(race -> fixes.add(
                            new Fixes.Fix(race.earlier().task(), race.later().task())));
        }
        return fixes;
    }

    private static List<Plan> distinctRanks(Plan whole, Settings settings) {
        return Ranks.plans(whole, withoutDefects(settings)).stream().distinct().toList();
    }

    public static Settings withoutDefects(Settings settings) {
        return settings.with(Setting.DEFECT, "none");
    }

    /** Refuses a capture that does not record its views. */
    public static GraphCheck of(Plan plan, RuntimeKind runtime) {
        Ancestry ancestry = new Ancestry(plan);
        RaceReport races = new RaceReport(plan.graph().tasks(), ancestry);
        RaceScan scan = new RaceScan(plan, ancestry, races::add);
        LostEdges lost = new LostEdges(plan, ancestry);
        Lifetimes lifetimes = new Lifetimes(plan, ancestry);
        if (runtime == RuntimeKind.TMR) {
            ancestry.walk(scan, lost, lifetimes);
        } else {
            ancestry.walk(scan, lost);
        }
        return new GraphCheck(races, lost.found(), lifetimes.escapes(), lifetimes.unretained());
    }
}
