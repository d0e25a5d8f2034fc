package dev.dagsh.benchmarks.measure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** A measured number, shown to three digits. */
public record Figure(double value, String unit) {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    public static Figure ratio(double above, double below) {
        return new Figure(above / below, "x");
    }

    public static Figure seconds(double seconds) {
        return new Figure(seconds, " s");
    }

    public static String rounded(double value) {
        if (!Double.isFinite(value)) {
            return "unknown";
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public Judged atLeast(double target) {
        return new Judged(this, "at least " + new Figure(target, unit), value >= target);
    }

    public Judged atMost(double target) {
        return new Judged(this, "at most " + new Figure(target, unit), value <= target);
    }

    /** A figure with its target. */
    public record Judged(Figure figure, String target, boolean met) {}

    @Override
    public String toString() {
        return rounded(value) + unit;
    }
}
