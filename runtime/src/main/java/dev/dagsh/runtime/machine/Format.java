package dev.dagsh.runtime.machine;

import dev.dagsh.runtime.input.Spelling;

/** How a cell's value, or its index in a region, reads in a trace or a dump. */
@FunctionalInterface
public interface Format {
    Format NUMBER = Long::toString;
    Format BITS = value -> "0b" + Long.toBinaryString(value);
    Format FLAG = words("no", "yes");

    String show(long value);

    /** A word for each small value. Any other value, such as a leftover one, reads as a number. */
    static Format words(String... words) {
        return value -> value >= 0 && value < words.length ? words[(int) value] : Long.toString(value);
    }

    static Format of(Enum<?>[] constants) {
        return words(Spelling.all(constants).toArray(String[]::new));
    }

    /** For cells that hold one more than the value, so that zero means none. */
    default Format orNone() {
        return value -> value == 0 ? "none" : show(value - 1);
    }
}
