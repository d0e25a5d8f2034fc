package dev.dagsh.benchmarks.measure;

import java.util.Map;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures one JMH method, warm, in a JVM of its own. */
public final class Jmh {
    /** Calls a second in the median iteration, and the bytes that a call allocates. */
    public record Score(double perSecond, double bytesPerCall) {}

    private static final TimeValue ITERATION = TimeValue.milliseconds(400);
    private static final int ITERATIONS = 5;

    private Jmh() {}

    public static Score measure(
            Bench bench, Class<?> benchmark, String method, int warmUpIterations, Map<String, ?> parameters) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(benchmark.getName() + "." + method) + "$")
                .mode(Mode.Throughput)
                .forks(1)
                .warmupIterations(bench.size(warmUpIterations, 1))
                .warmupTime(ITERATION)
                .measurementIterations(bench.size(ITERATIONS, 1))
                .measurementTime(ITERATION)
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        parameters.forEach((name, value) -> options.param(name, value.toString()));
        try {
            RunResult result = new Runner(options.build()).runSingle();
            Result<?> bytes = result.getSecondaryResults().get("gc.alloc.rate.norm");
            return new Score(
                    result.getPrimaryResult().getStatistics().getPercentile(50),
                    bytes == null ? Double.NaN : bytes.getScore());
        } catch (RunnerException e) {
            throw new IllegalStateException(benchmark.getSimpleName() + "." + method + ": " + reason(e), e);
        }
    }

    /** JMH wraps what the benchmark threw twice over. */
    private static Throwable reason(RunnerException e) {
        Throwable cause = e.getCause();
        return cause == null || cause.getSuppressed().length == 0 ? e : cause.getSuppressed()[0];
    }
}
