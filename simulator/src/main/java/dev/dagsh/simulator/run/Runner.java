package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.strategy.Portfolio;
import dev.dagsh.simulator.run.strategy.Strategy;
import org.jspecify.annotations.Nullable;

/**
 * Whole runs of one scene, on one thread. After each, the {@link #model} stands where that run stopped. A run throws
 * {@link java.util.concurrent.CancellationException} if its thread is interrupted.
 */
public final class Runner {
    private final Model model;
    private final Run run;
    private final Portfolio portfolio;
    private @Nullable Observer observer;

    public Runner(Scene scene) {
        model = scene.newModel();
        run = new Run(model, scene.settings());
        portfolio = new Portfolio(scene.settings().strategy(), model);
    }

    public Model model() {
        return model;
    }

    /** Sees the steps of later runs, but for those of {@link #trial}. */
    public void setObserver(@Nullable Observer observer) {
        this.observer = observer;
    }

    /** Which of the model's starting states this seed's run has. */
    public int startOf(long seed) {
        return portfolio.start(seed);
    }

    public int timedStart() {
        return model instanceof Prices.Source ? Prices.Source.TIMED_START : 0;
    }

    /** This seed's run, at full speed, for its verdict alone. */
    public Outcome trial(long seed) {
        run.reset(startOf(seed));
        return run.finish(portfolio.strategy(seed));
    }

    /** How many steps the last run took. */
    public long steps() {
        return run.steps();
    }

    /** The same run as {@link #trial}, with all that there is to say about it. */
    public RunResult seeded(long seed) {
        run.reset(startOf(seed));
        return witnessed(portfolio.strategy(seed), seed);
    }

    public RunResult timed() {
        try (Clock clock = new Clock(model)) {
            return timed(clock);
        }
    }

    /** A timed run by a new clock of this model, for an observer that wants to read it. */
    public RunResult timed(Clock clock) {
        run.reset(timedStart());
        return witnessed(clock, null);
    }

    private RunResult witnessed(Strategy strategy, @Nullable Long seed) {
        try (Witness witness = new Witness(model)) {
            run.setObserver(observer == null ? witness : witness.and(observer));
            Outcome outcome = run.finish(strategy);
            return witness.result(outcome, seed, strategy instanceof Clock clock ? clock.makespanUs() : null);
        } finally {
            run.setObserver(null);
        }
    }
}
