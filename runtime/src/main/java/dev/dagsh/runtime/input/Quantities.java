package dev.dagsh.runtime.input;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts, durations and sizes, as people write them. */
public final class Quantities {
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20})\\s*(\\p{L}*)");
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d[\\d_]{0,40}");
    private static final long MOST_NANOS = 365L * 24 * 3600 * 1_000_000_000;
    private static final long MOST_BYTES = 1L << 60;

    private static final Map<String, Long> NANOS = Map.of(
            "ns", 1L,
            "us", 1_000L,
            "µs", 1_000L,
            "μs", 1_000L,
            "ms", 1_000_000L,
            "s", 1_000_000_000L,
            "m", 60_000_000_000L,
            "min", 60_000_000_000L,
            "h", 3_600_000_000_000L);
    private static final Map<String, Long> BYTES = Map.of(
            "", 1L,
            "b", 1L,
            "kib", 1L << 10,
            "mib", 1L << 20,
            "gib", 1L << 30,
            "tib", 1L << 40,
            "kb", 1_000L,
            "mb", 1_000_000L,
            "gb", 1_000_000_000L);

    private Quantities() {}

    /** A whole number from {@code min} to {@code max}; {@code what} names it in a refusal. */
    public static long integer(String what, String text, long min, long max) {
        String digits = text.strip();
        if (INTEGER.matcher(digits).matches()) {
            BigInteger value = new BigInteger(digits.replace("_", ""));
            if (value.bitLength() < Long.SIZE && value.longValue() >= min && value.longValue() <= max) {
                return value.longValue();
            }
        }
        String range = max == Long.MAX_VALUE ? min + " or more" : "from " + min + " to " + max;
        throw new BadInputException(what + " must be a whole number, " + range + ", not '" + text + "'");
    }

    /** A duration such as {@code 5us}, in nanoseconds. */
    public static long nanos(String text) {
        return scaled(text, NANOS, MOST_NANOS, "a duration of at most a year, such as 5us (ns, us, ms, s)");
    }

    /** A size such as {@code 256MiB}, in bytes. */
    public static long bytes(String text) {
        return scaled(text, BYTES, MOST_BYTES, "a size below 2^60 bytes, such as 256MiB (B, KiB, MiB, GiB)");
    }

    /** The shortest exact spelling, which {@link #nanos} reads back. */
    public static String duration(long nanos) {
        String[] units = {"ns", "us", "ms", "s"};
        int unit = 0;
        for (long rest = nanos; rest >= 1000 && unit < units.length - 1; rest /= 1000) {
            unit++;
        }
        return BigDecimal.valueOf(nanos, 3 * unit).stripTrailingZeros().toPlainString() + units[unit];
    }

    /** The largest unit that divides the size, which {@link #bytes} reads back. */
    public static String size(long bytes) {
        String[] units = {"B", "KiB", "MiB", "GiB", "TiB"};
        int unit = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, units.length - 1);
        return (bytes >> (10 * unit)) + units[unit];
    }

    private static long scaled(String text, Map<String, Long> units, long most, String expected) {
        Matcher amount = AMOUNT.matcher(text.strip());
        Long unit = amount.matches() ? units.get(amount.group(2).toLowerCase(Locale.ROOT)) : null;
        if (unit != null) {
            BigDecimal value = new BigDecimal(amount.group(1)).multiply(BigDecimal.valueOf(unit));
            if (value.compareTo(BigDecimal.valueOf(most)) <= 0) {
                return value.setScale(0, RoundingMode.HALF_UP).longValueExact();
            }
        }
        throw new BadInputException("'" + text + "' is not " + expected);
    }
}
