package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Alternatives;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.Observer;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run that can be taken again, step for step, however its steps were first ordered. */
public record RecordedRun(Scene scene, Schedule schedule, RunResult result) {

    /** Follows the schedule, to see what it comes to. */
    public static RecordedRun of(Scene scene, Schedule schedule) {
        try (Playback playback = new Playback(scene.newModel(), scene.settings(), schedule, step -> {})) {
            playback.follow(schedule);
            return new RecordedRun(scene, schedule, playback.result());
        }
    }

    /** Makes a seeded or timed run again, this time keeping its choices. */
    public static RecordedRun of(Scene scene, RunResult result) {
        RecordedRun again = of(scene, new Runner(scene), result.seed());
        requireSame(result, again.result);
        return new RecordedRun(scene, again.schedule, result);
    }

    /** Makes that seed's run on a runner of the scene, or with no seed a timed run. */
    public static RecordedRun of(Scene scene, Runner runner, @Nullable Long seed) {
        long limit = new Run(runner.model(), scene.settings()).stepLimit();
        IntList choices = new IntArrayList();
        Alternatives alternatives = runner.model().memory().alternatives();
        runner.setObserver(new Observer() {
            @Override
            public void beforeStep(int actor, long step) {}

            @Override
            public void afterStep(int actor, long step) {
                if (step <= limit) {
                    choices.add(Choice.of(actor, alternatives.taken()));
                }
            }
        });
        RunResult result = seed == null ? runner.timed() : runner.seeded(seed);
        runner.setObserver(null);
        int start = seed == null ? runner.timedStart() : runner.startOf(seed);
        return new RecordedRun(scene, new Schedule(start, null, choices, result.steps() > limit), result);
    }

    /**
     * Takes the run again on a model of its scene, which then stands where the run stopped. Refuses to end otherwise
     * than the run first did.
     *
     * @return null if the run had not ended
     */
    public @Nullable Outcome play(Model model, Consumer<Step> listener) {
        try (Playback playback = new Playback(model, scene.settings(), schedule, listener)) {
            playback.follow(schedule);
            requireSame(result, playback.result());
            return playback.outcome();
        }
    }

    /** As {@link #play}, but gives this run with today's account of its end, in place of the one that it came with. */
    public RecordedRun confirmed(Model model, Consumer<Step> listener) {
        try (Playback playback = new Playback(model, scene.settings(), schedule, listener)) {
            playback.follow(schedule);
            RunResult again = playback.result(result.seed(), result.makespanUs());
            requireSame(result, again);
            return new RecordedRun(scene, schedule, again);
        }
    }

    private static void requireSame(RunResult first, RunResult again) {
        if (first.steps() != again.steps() || first.status() != again.status() || kind(first) != kind(again)) {
            throw new BadInputException("the run does not end as it did before, at step " + first.steps());
        }
    }

    private static @Nullable FaultKind kind(RunResult result) {
        FaultReport fault = result.fault();
        return fault == null ? null : fault.kind();
    }
}
