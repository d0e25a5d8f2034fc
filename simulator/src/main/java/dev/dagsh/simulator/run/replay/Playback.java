package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Observer;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.run.Witness;
import dev.dagsh.simulator.run.strategy.Strategy;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run from its start, in which the caller picks every step and is told what each did. It never takes a snapshot, so
 * it serves any model. Closing it leaves the model where the run stopped, free for another.
 */
public final class Playback implements AutoCloseable {
    private final Model model;
    private final Run run;
    private final Witness witness;
    private final StepRecorder recorder;
    private @Nullable Outcome outcome;

    /** Starts where the schedule does, and takes none of its choices yet. */
    public Playback(Model model, Settings settings, Schedule schedule, Consumer<Step> listener) {
        this.model = model;
        run = new Run(model, settings);
        begin(run, schedule);
        witness = new Witness(model);
        recorder = StepRecorder.attach(model, listener);
        run.setObserver(witness.and(recorder));
    }

    /** The observer sees each step from now on. */
    public void watch(Observer observer) {
        run.setObserver(witness.and(recorder).and(observer));
    }

    /** Puts a run in the schedule's starting state. */
    public static void begin(Run run, Schedule schedule) {
        run.reset(schedule.start() < run.model().starts() ? schedule.start() : 0);
        if (schedule.inherited() != null) {
            PooledCells.write(run.model().memory(), schedule.inherited());
        }
    }

    /** Takes all of a schedule's choices. Refuses one that cannot be followed. */
    public void follow(Schedule schedule) {
        schedule.choices().forEach(this::step);
        if (schedule.endsFairly() && outcome == null) {
            endFairly();
        }
    }

    /** Refuses a {@link Choice} whose actor cannot step now; or, having taken the step, one that it did not have. */
    public void step(int choice) {
        int actor = Choice.actor(choice);
        stepNear(choice);
        if (run.lastChoice() != choice) {
            throw new BadInputException("step " + run.steps() + ", by "
                    + model.actors().get(actor).name() + ", has no alternative " + Choice.alternative(choice));
        }
    }

    /** Takes the step that the strategy picks, in a run that is not over. */
    public void step(Strategy strategy) {
        outcome = run.step(strategy);
    }

    /** A step with too few alternatives takes its last. Returns the choice that was taken. */
    int stepNear(int choice) {
        int actor = Choice.actor(choice);
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        if (outcome != null) {
            throw new BadInputException("the run ends early, at step " + run.steps());
        }
        if (!model.memory().sleep().awake().contains(actor)) {
            throw new BadInputException(model.actors().get(actor).name() + " cannot take step " + (run.steps() + 1));
        }
        outcome = run.step(choice);
        return run.lastChoice();
    }

    /** See {@link Run#seekLivelock}. */
    public void endFairly() {
        outcome = run.seekLivelock();
    }

    public long steps() {
        return run.steps();
    }

    /** See {@link Run#stepLimit}. */
    public long stepLimit() {
        return run.stepLimit();
    }

    /** Null while the run can go on. */
    public @Nullable Outcome outcome() {
        return outcome;
    }

    /** A run that has not ended is inconclusive. */
    public RunResult result() {
        return result(null, null);
    }

    RunResult result(@Nullable Long seed, @Nullable Double makespanUs) {
        return witness.result(outcome == null ? new Outcome(Status.INCONCLUSIVE, null) : outcome, seed, makespanUs);
    }

    @Override
    public void close() {
        recorder.close();
        witness.close();
    }
}
