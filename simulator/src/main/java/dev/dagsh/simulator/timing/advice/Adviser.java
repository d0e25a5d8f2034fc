package dev.dagsh.simulator.timing.advice;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.work.Jobs;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.device.Noise;
import dev.dagsh.simulator.scene.device.Stopwatch;
import dev.dagsh.simulator.timing.Prediction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Ranks changes by experiment. Placement is chaotic, so one run before and one after would show luck. Instead both
 * graphs run under the same twenty kinds of {@link Noise}, and a change is dropped as soon as it is clearly hopeless.
 */
public final class Adviser {
    /** A smaller gain than this share of the span is no advice. */
    private static final double LEAST_GAIN = 0.005;

    /** For the first look at every change: a few minutes' work. */
    private static final long MOST_STEPS = 5_000_000_000L;

    public record Advice(Change change, Gain gain) {}

    private final GraphScene scene;
    private final double leastGainUs;
    private final List<Change> changes;

    /** The prediction must be of this scene, and have ended well. Refuses a graph that would take too long. */
    public Adviser(GraphScene scene, Prediction prediction) {
        this.scene = scene;
        leastGainUs = LEAST_GAIN * Objects.requireNonNull(prediction.spanUs());
        changes = leastGainUs == 0 ? List.of() : Changes.of(scene, leastGainUs);
        long steps = prediction.result().steps();
        if (steps * Gain.LOOKS.firstKey() * changes.size() > MOST_STEPS) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "trying %,d changes, in runs of %,d steps, is past the limit of %,d steps; take a smaller part of the"
                            + " graph, or group its tasks with --kernel",
                    changes.size(),
                    steps,
                    MOST_STEPS));
        }
    }

    /** How many changes it tries. */
    public int changes() {
        return changes.size();
    }

    /**
     * The changes that are advice, the largest gain first. The number of threads never changes them.
     *
     * @param progress hears, on the caller's thread, how many changes have been tried
     */
    public List<Advice> advise(int jobs, IntConsumer progress) {
        Stopwatch stopwatch = new Stopwatch(scene.plan(), scene.settings());
        double[] baseline = IntStream.range(0, changes.isEmpty() ? 0 : Gain.LOOKS.lastKey())
                .mapToDouble(pair -> stopwatch.spanUs(noise(pair)).orElse(Double.NaN))
                .toArray();
        List<Optional<Advice>> tried = new ArrayList<>();
        // Kernels are the user's code, which may belong to this thread.
        Jobs.inOrder(changes, scene.parallel() ? jobs : 1, change -> tryOut(change, baseline), advice -> {
            tried.add(advice);
            progress.accept(tried.size());
        });
        return tried.stream()
                .flatMap(Optional::stream)
                .sorted(Comparator.comparingDouble(each -> -each.gain.us()))
                .toList();
    }

    private Optional<Advice> tryOut(Change change, double[] baseline) {
        GraphScene changed = change.scene().get();
        Stopwatch stopwatch = new Stopwatch(changed.plan(), changed.settings());
        double[] savings = new double[baseline.length];
        Gain gain = new Gain(0, 0, 0);
        for (int pair = 0; pair < savings.length; pair++) {
            savings[pair] = baseline[pair] - stopwatch.spanUs(noise(pair)).orElse(Double.NaN);
            if (Gain.LOOKS.containsKey(pair + 1)) {
                gain = Gain.of(Arrays.copyOf(savings, pair + 1));
                if (Double.isNaN(gain.us()) || gain.high() < leastGainUs) {
                    return Optional.empty();
                }
            }
        }
        boolean gains = gain.low() > 0 && gain.us() >= leastGainUs;
        return gains && (change.kind() != Change.Kind.EDGE || IdleEdges.canSpare(scene, changed))
                ? Optional.of(new Advice(change, gain))
                : Optional.empty();
    }

    private static Noise noise(int pair) {
        return new Noise(pair, true, true);
    }
}
