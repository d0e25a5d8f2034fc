package dev.dagsh.benchmarks.engine;

import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Scenes;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.strategy.Portfolio;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The engine's loop and strategies over an {@link EmptyModel} shaped like the sync-start scene. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls the set-up.
public class EmptyRuns {
    @Param("1")
    public int awake;

    @Param("1")
    public long steps;

    private Run run;
    private Portfolio portfolio;
    private long seed;

    @Setup
    public void build() {
        Scene scene = Scenes.load(Scenes.SYNC_START);
        Model model = new EmptyModel(scene.newModel(), awake, steps);
        run = new Run(model, scene.settings());
        portfolio = new Portfolio(scene.settings().strategy(), model);
    }

    @Benchmark
    public void run() {
        run.reset(portfolio.start(seed));
        run.finish(portfolio.strategy(seed++));
        Pair.require(run.steps() == steps, "an empty run had the wrong length");
    }
}
