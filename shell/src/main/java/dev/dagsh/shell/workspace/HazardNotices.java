package dev.dagsh.shell.workspace;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Inference;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Ranks;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.hazard.CallOrder;
import dev.dagsh.simulator.hazard.HazardWatch;
import dev.dagsh.simulator.hazard.Race;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Words the warnings of {@code hazards warn}. */
final class HazardNotices {
    private static final int MOST_NAMED = 3;

    private record Watched(Inference inference, int revision, HazardWatch watch) {}

    private @Nullable Watched watched;

    /** How many ops of the watched graph are known to be plain. */
    private int plainOps;

    /** The first few hazards of a graph that is about to run. Under {@code fail}, the pairs that a run cannot judge. */
    static List<String> of(Plan whole, Settings settings) {
        Capture capture = whole.graph().capture();
        if (settings.hazards() == Settings.Hazards.IGNORE || (capture != null && !capture.hasViews())) {
            return List.of();
        }
        Set<String> notices = new LinkedHashSet<>();
        for (Plan plan : new LinkedHashSet<>(Ranks.plans(whole, settings))) {
            HazardWatch watch = new HazardWatch(CallOrder.of(plan, settings));
            for (Optional<Race> race = watch.next(); race.isPresent(); race = watch.next()) {
                if (settings.hazards() == Settings.Hazards.FAIL && race.get().certain()) {
                    continue;
                }
                if (notices.size() == MOST_NAMED) {
                    notices.add(
                            "the graph has more hazards; check lists them, and --hazards ignore stops these warnings");
                    return List.copyOf(notices);
                }
                notices.add(notice(race.get()));
            }
        }
        return List.copyOf(notices);
    }

    /** The hazard of the task just submitted. Unless the graph or settings have changed, only new tasks cost time. */
    Optional<String> ofLastTask(GraphBuilder graph, Inference inference) {
        Watched now = watched;
        if (now == null || !now.inference.equals(inference) || now.revision != graph.revision()) {
            now = new Watched(inference, graph.revision(), new HazardWatch(inference));
            plainOps = 0;
        }
        watched = now;
        if (!isPlain(graph)) {
            return Optional.empty();
        }
        watched = null; // A look that is interrupted must start over.
        Optional<Race> newest = Optional.empty();
        for (Optional<Race> race = now.watch.next(); race.isPresent(); race = now.watch.next()) {
            newest = race;
        }
        watched = now;
        Task last = graph.tasks().get(graph.tasks().size() - 1);
        return newest.filter(race -> race.later().task().equals(last)).map(HazardNotices::notice);
    }

    /** With a get, a put or a task of some ranks only, the edges so far do not tell the order. The run then warns. */
    private boolean isPlain(GraphBuilder graph) {
        for (; plainOps < graph.ops().size(); plainOps++) {
            Op op = graph.ops().get(plainOps);
            if (op instanceof Op.Access
                    || (op instanceof Op.Submit submit
                            && !graph.tasks().get(submit.task()).ranks().isEmpty())) {
                return false;
            }
        }
        return true;
    }

    private static String notice(Race race) {
        return (race.certain() ? "hazard: " : "undecided: ") + race + ", and nothing orders them";
    }
}
