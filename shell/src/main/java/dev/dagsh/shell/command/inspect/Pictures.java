package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.TaskChoice;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.command.common.WhichRun;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.report.Page;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.shell.workspace.Workspace;
import dev.dagsh.simulator.format.export.DotWriter;
import dev.dagsh.simulator.format.export.Groups;
import dev.dagsh.simulator.format.files.WholeFile;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.timeline.Timeline;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code save} that choose what a picture shows, and the pictures that come of them. */
final class Pictures {
    /** Graphviz takes minutes over a graph that is much larger, and nobody can read the result. */
    private static final int MOST_TASKS_READABLE = 200;

    @Mixin
    WhichRun which = new WhichRun();

    @Option(
            names = "--measured",
            description = "For svg and perfetto: draw the run in the capture's timing file, and not a prediction.")
    boolean measured;

    @Option(names = "--by-kernel", description = "For dot: one node for all the tasks of a kernel.")
    boolean byKernel;

    @Option(
            names = "--around",
            paramLabel = "TASK|KERNEL",
            description = "For dot: only this task, its producers and its consumers.")
    @Nullable
    String around;

    /** Refuses an option that the format would pass over. */
    void requireFit(SaveFormat format) {
        boolean timeline = format == SaveFormat.SVG || format == SaveFormat.PERFETTO;
        if (which.seed() != null && !timeline && format != SaveFormat.HTML) {
            throw new BadInputException("--seed picks a run, which only perfetto, svg and html show");
        } else if (measured && which.seed() != null) {
            throw new BadInputException("--measured and --seed each pick a run; give one");
        } else if (measured && !timeline) {
            throw new BadInputException("--measured is for perfetto and svg; html shows the measured run by itself");
        } else if ((byKernel || around != null) && format != SaveFormat.DOT) {
            throw new BadInputException((byKernel ? "--by-kernel" : "--around") + " is for dot");
        }
    }

    WholeFile.Content dot(Call call) {
        Plan plan = Plan.of(SaveFormat.requireGraph(call), call.settings());
        if (around != null) {
            Set<String> chosen = TaskChoice.of(plan.graph(), around).names();
            return out -> DotWriter.write(out, Groups.around(plan, chosen, byKernel), chosen);
        } else if (byKernel) {
            return out -> DotWriter.write(out, Groups.byKernel(plan), Set.of());
        }
        if (plan.graph().tasks().size() > MOST_TASKS_READABLE) {
            call.warn("Graphviz may not finish "
                    + Text.count(plan.graph().tasks().size(), "task") + "; try --by-kernel or --around TASK");
        }
        return out -> DotWriter.write(out, plan);
    }

    /** Of the run that was picked, or of the last if it had a fault; else of the graph, unless its timed run has one. */
    Page report(Call call) {
        Workspace workspace = call.workspace();
        Workspace.Origin origin = workspace.origin();
        String source = origin == null || origin.operand().equals("-")
                ? workspace.holdsGraph() ? "A graph" : "A protocol"
                : nameOf(Path.of(origin.operand()));
        LastRun last = workspace.lastRun();
        if (which.seed() != null || (last != null && (last.result().fault() != null || !workspace.holdsGraph()))) {
            return RunPage.of(which.of(call), source);
        }
        if (!workspace.holdsGraph()) {
            return RunPage.of(
                    new LastRun(call.scene(), new Runner(call.scene()).timed(), call.again("dispatch")), source);
        }
        SaveFormat.requireGraph(call);
        GraphScene scene = call.graphScene();
        Timeline timed = Timeline.ofTimedRun(new Runner(scene));
        return timed.result().status() == Status.OK
                ? GraphPage.of(call, scene, timed, source)
                : RunPage.of(new LastRun(scene, timed.result(), call.again("dispatch")), source);
    }

    /** Every capture is called deps.json, so one goes by its folder. */
    private static String nameOf(Path source) {
        Path path = source.toAbsolutePath().normalize();
        return String.valueOf((path.endsWith("deps.json") ? path.resolveSibling("") : path).getFileName());
    }

    Timeline timeline(Call call) {
        if (measured) {
            return Timeline.ofMeasuredRun(new GraphScene(SaveFormat.requireGraph(call), call.settings()));
        }

        if (which.seed() == null && call.workspace().lastRun() == null) {
            if (!call.workspace().holdsGraph()) {
                return Timeline.of(RecordedRun.of(call.scene(), new Runner(call.scene()).timed()));
            }
            SaveFormat.requireGraph(call);
            return Timeline.ofTimedRun(new Runner(call.scene()));
        }
        LastRun run = which.of(call);
        // A user's own protocol has no costs, so even its timed run is drawn in steps.
        if (run.result().makespanUs() != null && run.scene() instanceof GraphScene) {
            Timeline timed = Timeline.ofTimedRun(new Runner(run.scene()));
            // A dump holds steps, not times. If today's costs order them otherwise, the steps are what is drawn.
            if (timed.result().steps() == run.result().steps()) {
                return timed;
            }
        }
        return Timeline.of(run.recorded());
    }
}
