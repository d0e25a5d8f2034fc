package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Alternatives;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Sleep;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.strategy.Strategy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Steps one model, a step at a time or to the end, and gives the verdict. It serves run after run. */
public final class Run {
    private static final int INTERRUPT_CHECK_MASK = (1 << 14) - 1;
    private static final int MOST_CYCLE_STEPS_NAMED = 6;

    private final Model model;
    private final Actor[] actors;
    private final Sleep sleep;
    private final ActorSet awake;
    private final Alternatives alternatives;
    private final long ampleSteps;
    private final long stepLimit;
    private @Nullable Observer observer;
    private long steps;
    private int lastActor;

    public Run(Model model, Settings settings) {
        this.model = model;
        actors = model.actors().toArray(Actor[]::new);
        sleep = model.memory().sleep();
        awake = sleep.awake();
        alternatives = model.memory().alternatives();
        // Any one change may cost every actor a poll.
        ampleSteps = 2_000 + model.expectedSteps() * (16 + actors.length);
        stepLimit = settings.maxSteps().orElse(ampleSteps);
    }

    public Model model() {
        return model;
    }

    public void setObserver(@Nullable Observer observer) {
        this.observer = observer;
    }

    public void reset(int start) {
        model.reset(start);
        steps = 0;
        lastActor = 0;
    }

    /** Counts steps from zero again, so that a strategy and the step limit take this state for a start. */
    public void countFromHere() {
        steps = 0;
    }

    public long steps() {
        return steps;
    }

    /** How many steps {@link #finish} leaves to its strategy. */
    public long stepLimit() {
        return stepLimit;
    }

    public int lastActor() {
        return lastActor;
    }

    /** The {@link Choice} that the last step came to. */
    public int lastChoice() {
        return Choice.of(lastActor, alternatives.taken());
    }

    /**
     * Takes the step that a {@link Choice} names, whose actor must be awake. A step with too few alternatives takes its
     * last. Returns the verdict if that ended the run.
     */
    public @Nullable Outcome step(int choice) {
        alternatives.fix(Choice.alternative(choice));
        return stepOf(Choice.actor(choice));
    }

    /** Takes the step that the strategy picks. Returns the verdict if that ended the run. */
    public @Nullable Outcome step(Strategy strategy) {
        alternatives.leaveTo(strategy);
        return stepOf(strategy.next(sleep.willing(), steps));
    }

    private @Nullable Outcome stepOf(int actor) {
        steps++;
        lastActor = actor;
        sleep.enter(actor);
        if (observer != null) {
            observer.beforeStep(actor, steps);
        }
        try {
            actors[actor].step();
            return awake.contains(actor) ? null : verdictIfStill();
        } catch (Fault fault) {
            return Outcome.of(fault);
        } finally {
            if (observer != null) {
                observer.afterStep(actor, steps);
            }
        }
    }

    /** A run can only end as an actor leaves or goes to sleep. */
    private @Nullable Outcome verdictIfStill() {
        if (sleep.allHaveLeft()) {
            model.judge();
            return Outcome.OK;
        }
        return awake.isEmpty()
                ? Outcome.of(new Fault(FaultKind.DEADLOCK, "Nobody can step, and the run is not over."))
                : null;
    }

    /** Goes on from where the run stands, which must not be its end. */
    public Outcome finish(Strategy strategy) {
        while (steps < stepLimit) {
            checkInterrupt();
            Outcome outcome = step(strategy);
            if (outcome != null) {
                return outcome;
            }
        }
        return seekLivelock();
    }

    /**
     * Goes on fairly, round-robin, so that a state which repeats will repeat for ever. Brent's method finds one with a
     * single snapshot. Past the limit only that counts: any other end is inconclusive.
     */
    public Outcome seekLivelock() {
        FairTurns turns = new FairTurns(model.memory());
        Set<Phrase> cycle = new LinkedHashSet<>();
        long giveUpAt = steps + ampleSteps;
        for (long round = 1; steps < giveUpAt; round++) {
            do {
                checkInterrupt();
                int actor = turns.next(awake, steps);
                if (cycle.size() < MOST_CYCLE_STEPS_NAMED) {
                    cycle.add(Phrase.of(model.mentionActor(actor), " ", model.mentionNextStep(actor)));
                }
                alternatives.leaveTo(turns);
                if (stepOf(actor) != null) {
                    return Outcome.INCONCLUSIVE;
                }
            } while (!turns.roundIsOver());
            if (turns.isTrapped()) {
                return Outcome.of(new Fault(
                        FaultKind.LIVELOCK,
                        Phrase.of(
                                "These steps repeat for ever, and change nothing: ",
                                Phrase.join(", ", List.copyOf(cycle)),
                                ".")));
            }
            if (Long.bitCount(round) == 1) {
                turns.mark();
                cycle.clear();
            }
        }
        return Outcome.INCONCLUSIVE;
    }

    private void checkInterrupt() {
        if ((steps & INTERRUPT_CHECK_MASK) == 0 && Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }
}
