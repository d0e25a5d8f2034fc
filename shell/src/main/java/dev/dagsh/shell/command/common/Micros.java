package dev.dagsh.shell.command.common;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Times and shares of a timed run, as people read them. What is unknown is a dash. */
public final class Micros {
    private Micros() {}

    public static String of(@Nullable Double micros) {
        return micros == null ? "-" : String.format(Locale.US, "%,.2f us", micros);
    }

    public static String ofNanos(double nanos) {
        return of(nanos / 1000);
    }

    /** With its sign. */
    public static String change(double micros) {
        return String.format(Locale.US, "%+,.2f us", micros);
    }

    public static String percent(@Nullable Double share) {
        return share == null || share.isNaN() ? "-" : Math.round(100 * share) + "%";
    }
}
