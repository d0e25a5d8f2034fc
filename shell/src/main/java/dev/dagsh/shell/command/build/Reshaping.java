package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Capture;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Narrowing;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Rewrite;
import dev.dagsh.runtime.graph.TaskChoice;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.shell.workspace.Workspace;
import dev.dagsh.simulator.hazard.Concern;
import dev.dagsh.simulator.hazard.GraphCheck;
import dev.dagsh.simulator.hazard.HazardPairs;
import dev.dagsh.simulator.hazard.Race;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The edits that reach beyond one task's options. They build on each other, and take effect together at the end. */
final class Reshaping {
    private static final Pattern FACTOR = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)\\s*[xX]");
    private static final double LARGEST_FACTOR = 1_000_000;
    private static final int MOST_EXAMPLES = 3;

    private final Call call;
    private final TaskChoice chosen;
    private final Graph before;
    private Graph graph;
    private boolean losesOrder;

    Reshaping(Call call, TaskChoice chosen) {
        this.call = call;
        this.chosen = chosen;
        before = call.graph();
        graph = before;
    }

    static double factor(String text) {
        Matcher number = FACTOR.matcher(text.strip());
        if (!number.matches() || Double.parseDouble(number.group(1)) > LARGEST_FACTOR) {
            throw new BadInputException(
                    "--duration takes a time, or a factor from 0x to 1000000x such as 0.8x, not '" + text + "'");
        }
        return Double.parseDouble(number.group(1));
    }

    void scale(double factor) {
        graph = Rewrite.scaling(graph, chosen.names(), factor);
    }

    void narrow(String part) {
        graph = Narrowing.of(graph, call.settings(), chosen.names(), part);
        losesOrder = true;
    }

    void dropEdgesFrom(String producer) {
        TaskChoice producers = TaskChoice.of(graph, producer.strip());
        Graph without = Rewrite.withoutEdges(graph, call.settings(), chosen.names(), producers.names());
        if (without.tasks().equals(graph.tasks())) {
            throw new BadInputException(
                    chosen.word() + " has no edge from " + producers.word() + "; edges --task lists those that it has");
        }
        graph = without;
        losesOrder = true;
    }

    void remove() {
        graph = Rewrite.without(graph, call.settings(), chosen.names());
        losesOrder = true;
    }

    /** Puts the graph in the workspace, and returns the names of the chosen tasks that changed. */
    Set<String> finish() {
        if (losesOrder) {
            warnOfNewRaces();
        }
        Workspace workspace = call.workspace();
        LastRun lastRun = workspace.lastRun();
        if (!graph.tasks().equals(before.tasks())) {
            workspace.replace(new GraphBuilder(graph));
            workspace.setLastRun(lastRun);
        }
        return chosen.names().stream()
                .filter(name -> graph.indexOf(name) < 0
                        || !graph.tasks()
                                .get(graph.indexOf(name))
                                .equals(before.tasks().get(before.indexOf(name))))
                .collect(Collectors.toSet());
    }

    private void warnOfNewRaces() {
        Capture capture = before.capture();
        if (capture != null && !capture.hasViews()) {
            call.warn("this capture does not record its views, so dagsh cannot tell whether the edit makes a hazard");
            return;
        }
        Plan was = GraphCheck.plan(before, call.settings());
        Plan is = GraphCheck.plan(graph, call.settings());
        HazardPairs.Surplus hazards = made(was, is, Concern.HAZARD);
        HazardPairs.Surplus all = made(was, is, Concern.UNCHECKED);
        if (hazards.pairs() > 0) {
            warn(Text.count(hazards.pairs(), "hazard"), hazards);
        } else if (all.pairs() > 0) {
            warn(Text.count(all.pairs(), "unchecked pair"), all);
        }
    }

    private HazardPairs.Surplus made(Plan was, Plan is, Concern least) {
        return new HazardPairs(is, least)
                .notIn(
                        new HazardPairs(was, least),
                        task -> before.indexOf(graph.tasks().get(task).name()),
                        MOST_EXAMPLES);
    }

    private void warn(String count, HazardPairs.Surplus races) {
        call.warn("the edit makes " + count + ": "
                + races.examples().stream().map(Race::toString).collect(Collectors.joining("; "))
                + (races.pairs() > MOST_EXAMPLES ? "; check lists all" : ""));
    }
}
