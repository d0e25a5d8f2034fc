package dev.dagsh.runtime.machine;

import dev.dagsh.runtime.input.Spelling;
import java.util.List;
import java.util.function.LongFunction;

/** How a cell's value, or its index in a region, reads in a trace or a dump. */
@FunctionalInterface
public interface Format {
    Format NUMBER = Long::toString;
    Format BITS = value -> "0b" + Long.toBinaryString(value);
    Format FLAG = words("no", "yes");

    String show(long value);

    /** The same words, with the tasks that they name. */
    default Phrase phrase(long value) {
        return Phrase.of(show(value));
    }

    /** For values that name tasks. */
    static Format naming(LongFunction<Phrase> phrases) {
        return new Format() {
            @Override
            public String show(long value) {
                return phrase(value).toString();
            }

            @Override
            public Phrase phrase(long value) {
                return phrases.apply(value);
            }
        };
    }

    /** A word for each small value. Any other value, such as a leftover one, reads as a number. */
    static Format words(String... words) {
        return value -> value >= 0 && value < words.length ? words[(int) value] : Long.toString(value);
    }

    static Format of(Enum<?>[] constants) {
        return words(Spelling.all(constants).toArray(String[]::new));
    }

    /** The first few of a list, and how many more there are. */
    static String some(List<Integer> values, Format each) {
        return Phrase.some(values, each::phrase).toString();
    }

    /** For cells that hold one more than the value, so that zero means none. */
    default Format orNone() {
        return naming(value -> value == 0 ? Phrase.of("none") : phrase(value - 1));
    }
}
