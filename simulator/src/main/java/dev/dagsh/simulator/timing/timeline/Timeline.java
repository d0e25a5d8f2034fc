package dev.dagsh.simulator.timing.timeline;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Lane;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.routine.program.Machine;
import dev.dagsh.runtime.timing.Stint;
import dev.dagsh.simulator.run.Clock;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.run.replay.Playback;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.device.GraphModel;
import dev.dagsh.simulator.timing.Prediction;
import dev.dagsh.simulator.timing.RunTimes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Who did what, and when, in one run.
 *
 * @param timed whether times are nanoseconds; if not, step n lasts from n - 1 to n
 * @param bars each actor's in the order of time
 * @param stoppedAt the time of the last step, which is that of the fault if there is one
 */
public record Timeline(Model model, RunResult result, boolean timed, List<Bar> bars, long stoppedAt) {

    /** Makes a timed run. */
    public static Timeline ofTimedRun(Runner runner) {
        try (Clock clock = new Clock(runner.model());
                BarRecorder recorder = new BarRecorder(runner.model(), clock)) {
            runner.setObserver(recorder);
            return recorder.finish(runner.timed(clock));
        } finally {
            runner.setObserver(null);
        }
    }

    /**
     * The run that a capture's timing file tells of, whatever has been edited since: its blocks and gated waits, from
     * the first block's start. Refuses a graph without one.
     */
    public static Timeline ofMeasuredRun(GraphScene scene) {
        GraphScene measured = Prediction.measuredScene(scene);
        RunTimes run = RunTimes.measured(scene);
        if (measured == null || run == null) {
            throw new BadInputException("there is no measured run; it takes a capture with a timing file beside it");
        }
        Model model = measured.newModel();
        int firstCore = model.actors().stream().map(Actor::role).toList().indexOf(Actor.Role.CORE);
        List<Bar> bars = new ArrayList<>();
        int tasks = measured.graph().tasks().size();
        for (int task = 0; task < tasks; task++) {
            for (Stint stint : run.of(task).stints()) {
                int core = firstCore + stint.core();
                long start = stint.start() - run.start();
                long gated = Math.min(start, run.gatedNanos(task, stint));
                if (gated > 0) {
                    bars.add(new Bar(core, Bar.Kind.GATED, task, stint.block(), "", start - gated, start));
                }
                bars.add(new Bar(core, Bar.Kind.BLOCK, task, stint.block(), "", start, start + stint.nanos()));
            }
        }
        bars.sort(Comparator.comparingLong(Bar::start));
        int staged = (int) IntStream.range(0, tasks).filter(run::isStaged).count();
        RunResult result = new RunResult(Status.OK, null, 0, run.spanNanos() / 1000.0, tasks, tasks, staged, null);
        return new Timeline(model, result, true, List.copyOf(bars), run.spanNanos());
    }

    /** Takes a run again, and counts time in steps. */
    public static Timeline of(RecordedRun recorded) {
        Model model = recorded.scene().newModel();
        try (Playback playback = new Playback(model, recorded.scene().settings(), recorded.schedule(), step -> {});
                BarRecorder recorder = new BarRecorder(model, null)) {
            playback.watch(recorder);
            recorded.schedule().choices().forEach(playback::step);
            return recorder.finish(recorded.result());
        }
    }

    public long end() {
        return Math.max(1, bars.stream().mapToLong(Bar::end).reduce(stoppedAt, Math::max));
    }

    /** The actors that have a bar, or the fault: rank by rank, threads first, then cores by type. */
    List<Integer> tracks() {
        boolean[] used = new boolean[model.actors().size()];
        bars.forEach(bar -> used[bar.actor()] = true);
        int atFault = actorAtFault();
        return IntStream.range(0, used.length)
                .filter(actor -> used[actor] || actor == atFault)
                .boxed()
                .sorted(Comparator.comparing(
                                (Integer actor) -> model.actors().get(actor).rank())
                        .thenComparing(this::group))
                .toList();
    }

    /** Empty for a thread; for a core, its type. */
    String group(int number) {
        Actor actor = model.actors().get(number);
        Lane lane = actor.lane();
        return lane != null ? lane.coreType() : actor.role() == Actor.Role.CORE ? "worker" : "";
    }

    String actorName(int actor) {
        return model.actors().get(actor).name();
    }

    /** -1 without a fault. */
    int actorAtFault() {
        FaultReport fault = result.fault();
        return IntStream.range(0, model.actors().size())
                .filter(actor -> fault != null && actorName(actor).equals(fault.actor()))
                .findFirst()
                .orElse(-1);
    }

    /** Null for a user's own protocol, which has no tasks. */
    @Nullable
    Machine graph() {
        return model instanceof GraphModel graph ? graph.machine() : null;
    }

    public String taskName(int task) {
        return model.taskNames().get(task);
    }

    /** What tasks of the same work have in common. In a small graph, each stands for itself. */
    public String kernel(int task, int mostApart) {
        Machine graph = graph();
        return graph == null || graph.tasks() <= mostApart
                ? taskName(task)
                : graph.task(task).family();
    }

    /** A bar in a few words: {@code P}, {@code gated P} or {@code collect P}. */
    String caption(Bar bar) {
        String lead = bar.kind() == Bar.Kind.GATED ? "gated" : bar.activity();
        return (lead + (bar.task() < 0 ? "" : " " + taskName(bar.task()))).strip();
    }

    /** How the run ended, on one line. */
    String headline() {
        FaultReport fault = result.fault();
        String outcome =
                fault == null ? Spelling.of(result.status()) : Spelling.of(fault.kind()) + " at step " + fault.step();
        Machine graph = graph();
        return provenance()
                + outcome
                + (graph == null
                        ? ""
                        : ": " + result.tasksCompleted() + " of " + result.tasksTotal() + " tasks completed on "
                                + Spelling.of(graph.settings().runtime()))
                + (timed && fault == null ? String.format(Locale.ROOT, " in %,.2f us", result.makespanUs()) : "")
                + (result.seed() == null ? "" : " (seed " + result.seed() + ")");
    }

    /** A picture of a capture must not pass for what the device did. Only a measured run has times without steps. */
    private String provenance() {
        Machine graph = graph();
        if (graph == null || graph.chip(0).plan().graph().capture() == null) {
            return "";
        }
        return timed && result.steps() == 0 ? "measured on the device; " : "a prediction by dagsh's model; ";
    }
}
