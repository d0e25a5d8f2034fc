package dev.dagsh.simulator.timing.advice;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** What a change saves, as a mean over paired runs, with its 95% interval. Times are microseconds. */
public record Gain(double us, double low, double high) {
    /** How many pairs of runs have been made at each look, with Student's t for one degree of freedom fewer. */
    static final NavigableMap<Integer, Double> LOOKS =
            Collections.unmodifiableNavigableMap(new TreeMap<>(Map.of(4, 3.182, 8, 2.365, 12, 2.201, 20, 2.093)));

    /** There must be as many savings as one of the {@link #LOOKS} has. */
    static Gain of(double[] savings) {
        double mean = Arrays.stream(savings).average().orElseThrow();
        double squares = Arrays.stream(savings)
                .map(each -> (each - mean) * (each - mean))
                .sum();
        double t = Objects.requireNonNull(LOOKS.get(savings.length));
        double half = t * Math.sqrt(squares / (savings.length - 1) / savings.length);
        return new Gain(mean, mean - half, mean + half);
    }
}
