package dev.dagsh.benchmarks.measure;

import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Status;
import java.nio.file.Path;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Runs of a correct scene on one thread, seed after seed, as a sweep makes them. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls the set-up.
public class Runs {
    @Param("")
    public String script;

    private Runner runner;
    private long seed;

    public static Jmh.Score measure(Bench bench, Path script) {
        return Jmh.measure(bench, Runs.class, "run", 12, Map.of("script", script));
    }

    @Setup
    public void load() {
        runner = new Runner(Scenes.load(Path.of(script)));
    }

    @Benchmark
    public void run() {
        Pair.require(runner.trial(seed++).status() == Status.OK, "a run of a correct scene did not end well");
    }
}
