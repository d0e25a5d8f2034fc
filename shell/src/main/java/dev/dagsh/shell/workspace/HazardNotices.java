package dev.dagsh.shell.workspace;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Inference;
import dev.dagsh.simulator.hazard.HazardWatch;
import dev.dagsh.simulator.hazard.Race;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Words the warnings of {@code hazards warn}. Asking again after more tasks costs only what was added. */
public final class HazardNotices {
    private static final int MOST_NAMED = 3;

    /**
     * What was found in the tasks that are new since the last look.
     *
     * @param earlier about all of them but the last
     * @param last about the last task
     */
    public record Found(List<String> earlier, @Nullable String last) {}

    private record Watched(Inference inference, int revision, HazardWatch watch) {}

    private @Nullable Watched watched;

    /** Looks at the whole graph again if it has been edited, or if its settings have changed. */
    public Found look(GraphBuilder graph, Inference inference) {
        Capture capture = graph.capture();
        if (capture != null && !capture.hasViews()) {
            return new Found(List.of(), null);
        }
        Watched now = watched;
        if (now == null || !now.inference.equals(inference) || now.revision != graph.revision()) {
            now = new Watched(inference, graph.revision(), new HazardWatch(inference));
        }
        watched = null; // A look that is interrupted must start over.
        List<String> earlier = new ArrayList<>();
        String last = null;
        for (Optional<Race> race = now.watch.next(); race.isPresent(); race = now.watch.next()) {
            if (graph.indexOf(race.get().later().task().name()) == graph.tasks().size() - 1) {
                last = notice(race.get());
            } else if (earlier.size() < MOST_NAMED) {
                earlier.add(notice(race.get()));
            } else if (earlier.size() == MOST_NAMED) {
                earlier.add(
                        "the graph has more hazards; check lists them, and set hazards ignore stops these warnings");
            }
        }
        watched = now;
        return new Found(earlier, last);
    }

    private static String notice(Race race) {
        return "hazard: " + race + ", and nothing orders them";
    }
}
