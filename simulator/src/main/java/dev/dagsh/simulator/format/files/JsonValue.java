package dev.dagsh.simulator.format.files;

import com.fasterxml.jackson.core.JsonToken;
import dev.dagsh.runtime.input.BadInputException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A small piece of JSON, held whole. Asking for what it is not is bad input that names its key. Keys match in any
 * letter case, a null counts as absent, and a number or a truth value may stand in quotes.
 */
public final class JsonValue {
    private static final int LONGEST_NUMBER = 40;

    private final String key;
    private final JsonToken kind;
    private final String text;
    private final List<JsonValue> members;

    JsonValue(String key, JsonToken kind, String text, List<JsonValue> members) {
        this.key = key;
        this.kind = kind;
        this.text = text;
        this.members = members;
    }

    /** The key that it stands under. An array's elements have the array's. */
    public String key() {
        return key;
    }

    public boolean isNull() {
        return kind == JsonToken.VALUE_NULL;
    }

    /** An object's values in the file's order, each with its {@link #key}. */
    public List<JsonValue> fields() {
        if (kind != JsonToken.START_OBJECT) {
            throw isNot("an object");
        }
        return members;
    }

    public @Nullable JsonValue find(String field) {
        for (JsonValue member : fields()) {
            if (member.key.equalsIgnoreCase(field) && !member.isNull()) {
                return member;
            }
        }
        return null;
    }

    public boolean has(String field) {
        return find(field) != null;
    }

    /** A field that must be there. */
    public JsonValue get(String field) {
        JsonValue value = find(field);
        if (value == null) {
            throw new BadInputException("\"" + field + "\" is missing");
        }
        return value;
    }

    /** Reads a field that may be absent. */
    public <T> T get(String field, Function<JsonValue, T> reading, T whenAbsent) {
        JsonValue value = find(field);
        return value == null ? whenAbsent : reading.apply(value);
    }

    /** Reads a field that may be absent, and then gives null. */
    public <T> @Nullable T find(String field, Function<JsonValue, T> reading) {
        JsonValue value = find(field);
        return value == null ? null : reading.apply(value);
    }

    public List<JsonValue> elements() {
        if (kind != JsonToken.START_ARRAY) {
            throw isNot("an array");
        }
        return members;
    }

    public <T> List<T> asList(Function<JsonValue, T> reading) {
        List<T> list = new ArrayList<>(members.size());
        elements().forEach(element -> list.add(reading.apply(element)));
        return list;
    }

    public long[] asLongs() {
        long[] values = new long[elements().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = members.get(i).asLong();
        }
        return values;
    }

    public String asString() {
        if (kind != JsonToken.VALUE_STRING) {
            throw isNot("a string");
        }
        return text;
    }

    public boolean asBoolean() {
        String word = text.strip();
        if (word.equalsIgnoreCase("true") || word.equals("1")) {
            return true;
        }
        if (word.equalsIgnoreCase("false") || word.equals("0")) {
            return false;
        }
        throw isNot("true or false");
    }

    public int asInt() {
        long value = asLong();
        if (value != (int) value) {
            throw isNot("a whole number of at most 32 bits");
        }
        return (int) value;
    }

    public long asLong() {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            BigInteger value = wholeNumber();
            if (value.bitLength() >= Long.SIZE) {
                throw isNot("a whole number below 2^63");
            }
            return value.longValue();
        }
    }

    /** A number from 0 to 2^64 - 1, in the bits of a long. */
    public long asUnsigned() {
        try {
            return Long.parseUnsignedLong(text);
        } catch (NumberFormatException e) {
            BigInteger value = wholeNumber();
            if (value.signum() < 0 || value.bitLength() > Long.SIZE) {
                throw isNot("a whole number from 0 to 2^64 - 1");
            }
            return value.longValue();
        }
    }

    public double asDouble() {
        double value = decimal("a number").doubleValue();
        if (!Double.isFinite(value)) {
            throw isNot("a number of a usable size");
        }
        // A decimal has no negative zero.
        return value == 0 && text.strip().startsWith("-") ? -0.0 : value;
    }

    /** As {@link #asDouble}, or one of the strings that stand for NaN and the infinities. */
    public double asAnyDouble() {
        return text.matches("NaN|-?Infinity") ? Double.parseDouble(text) : asDouble();
    }

    /** Takes {@code 16.0} and {@code 1e3}, but no such form too large for a double to have kept every digit. */
    private BigInteger wholeNumber() {
        BigDecimal value = decimal("a whole number");
        boolean rounded = value.scale() != 0 && Math.abs(value.doubleValue()) > 0x1p53;
        if (rounded || value.stripTrailingZeros().scale() > 0) {
            throw isNot(rounded ? "written with all its digits" : "a whole number");
        }
        return value.signum() == 0 ? BigInteger.ZERO : value.toBigInteger();
    }

    private BigDecimal decimal(String expected) {
        if (text.length() > LONGEST_NUMBER) {
            throw isNot(expected + " of a usable size");
        }
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw isNot(expected);
        }
    }

    private BadInputException isNot(String expected) {
        String shown = text.length() > LONGEST_NUMBER ? text.substring(0, LONGEST_NUMBER) + "..." : text;
        String found =
                kind.isStructStart() ? describe(kind) : kind == JsonToken.VALUE_STRING ? '"' + shown + '"' : shown;
        return new BadInputException(
                (key.isEmpty() ? "the value" : "\"" + key + "\"") + " must be " + expected + ", not " + found);
    }

    static String describe(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> "a string";
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "a number";
            default -> token.asString();
        };
    }
}
