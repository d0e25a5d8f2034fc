package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Clock;
import dev.dagsh.simulator.run.Prices;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;

/** Timed runs of one graph for their spans alone, as fast as they go: no checker or witness follows them. */
public final class Stopwatch {
    private static final int FEWEST_RUNS = 5;
    private static final int MOST_RUNS = 25;

    /** All the runs together take about this many steps at most. */
    private static final long MOST_STEPS = 2_000_000;

    /** Spans that differ by no more than this share count as the same. */
    private static final double ALIKE = 0.005;

    private record Lap(Noise noise, double us) {}

    private final GraphModel model;
    private final Run run;

    public Stopwatch(Plan plan, Settings settings) {
        this(GraphModel.unchecked(plan, settings));
    }

    Stopwatch(GraphModel unchecked) {
        model = unchecked;
        run = new Run(model, model.context().settings());
    }

    /** Empty if the run does not end well. */
    public OptionalDouble spanUs(Noise noise) {
        try (Clock clock = new Clock(model, model.newPrices(noise))) {
            run.reset(Prices.Source.TIMED_START);
            return run.finish(clock).status() == Status.OK
                    ? OptionalDouble.of(clock.makespanUs())
                    : OptionalDouble.empty();
        }
    }

    /** The span of the run that {@code dispatch} makes. */
    public OptionalDouble predictedUs() {
        return spanUs(model.typicalNoise());
    }

    /**
     * Placement is chaotic: a nanosecond more on one cost can move a span by several percent, and measured costs are not
     * that exact. So this runs the graph under slightly different costs, and picks the run with the median span. The one
     * under the exact costs wins if it is like that one.
     */
    Noise typical() {
        long runs = Math.min(MOST_RUNS, MOST_STEPS / model.expectedSteps());
        List<Lap> laps = new ArrayList<>();
        while (runs >= FEWEST_RUNS && laps.size() < runs && !agree(laps)) {
            Noise noise = laps.isEmpty() ? Noise.NONE : new Noise(laps.size(), true, false);
            OptionalDouble us = spanUs(noise);
            if (us.isEmpty()) {
                return Noise.NONE;
            }
            laps.add(new Lap(noise, us.getAsDouble()));
        }
        if (laps.isEmpty()) {
            return Noise.NONE;
        }
        Lap median = laps.stream()
                .sorted(Comparator.comparingDouble(Lap::us))
                .toList()
                .get(laps.size() / 2);
        return Math.abs(laps.get(0).us - median.us) <= ALIKE * median.us ? Noise.NONE : median.noise;
    }

    private static boolean agree(List<Lap> laps) {
        DoubleSummaryStatistics spans = laps.stream().mapToDouble(Lap::us).summaryStatistics();
        return laps.size() >= FEWEST_RUNS && spans.getMax() - spans.getMin() <= 2 * ALIKE * spans.getMin();
    }
}
