package dev.dagsh.runtime.machine;

import dev.dagsh.runtime.input.Spelling;
import java.util.List;
import java.util.stream.Collectors;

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

    /** The first few of a list, and how many more there are. */
    static String some(List<Integer> values, Format each) {
        int most = 6;
        String first = values.stream().limit(most).map(each::show).collect(Collectors.joining(", "));
        return values.size() > most ? first + " and " + (values.size() - most) + " more" : first;
    }

    /** For cells that hold one more than the value, so that zero means none. */
    default Format orNone() {
        return value -> value == 0 ? "none" : show(value - 1);
    }
}
