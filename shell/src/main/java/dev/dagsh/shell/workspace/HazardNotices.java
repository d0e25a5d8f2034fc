package dev.dagsh.shell.workspace;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Inference;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.simulator.hazard.HazardWatch;
import dev.dagsh.simulator.hazard.Race;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Words the warnings of {@code hazards warn}. */
final class HazardNotices {
    private static final int MOST_NAMED = 3;

    private record Watched(Inference inference, int revision, HazardWatch watch) {}

    private @Nullable Watched watched;

    /** The first few hazards of a graph that is about to run. */
    static List<String> of(Plan plan) {
        Capture capture = plan.graph().capture();
        if (capture != null && !capture.hasViews()) {
            return List.of();
        }
        HazardWatch watch = new HazardWatch(plan);
        List<String> notices = new ArrayList<>();
        for (Optional<Race> race = watch.next(); race.isPresent(); race = watch.next()) {
            if (notices.size() == MOST_NAMED) {
                notices.add("the graph has more hazards; check lists them, and --hazards ignore stops these warnings");
                break;
            }
            notices.add(notice(race.get()));
        }
        return notices;
    }

    /** The hazard of the task just submitted. Unless the graph or settings have changed, only new tasks cost time. */
    Optional<String> ofLastTask(GraphBuilder graph, Inference inference) {
        Watched now = watched;
        if (now == null || !now.inference.equals(inference) || now.revision != graph.revision()) {
            now = new Watched(inference, graph.revision(), new HazardWatch(inference));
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

    private static String notice(Race race) {
        return (race.certain() ? "hazard: " : "undecided: ") + race + ", and nothing orders them";
    }
}
