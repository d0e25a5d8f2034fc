package dev.dagsh.runtime.tensor;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The type of a tensor's elements. */
public enum DType {
    F32("FLOAT32", 4),
    F16("FLOAT16", 2),
    BF16("BFLOAT16", 2),
    I8("INT8", 1),
    I16("INT16", 2),
    I32("INT32", 4),
    I64("INT64", 8),
    U8("UINT8", 1),
    U16("UINT16", 2),
    U32("UINT32", 4),
    U64("UINT64", 8),
    BOOL("BOOL", 1),
    FP8E4M3FN("FP8E4M3FN", 1),
    FP8E8M0("FP8E8M0", 1),
    FP4E2M1("FP4E2M1", 1);

    private final String captureName;
    private final int bytes;

    DType(String captureName, int bytes) {
        this.captureName = captureName;
        this.bytes = bytes;
    }

    /** Reads the short spelling ({@code f32}) or that of captures ({@code FLOAT32}), in any letter case. */
    public static DType parse(String text) {
        String word = text.strip();
        for (DType dtype : values()) {
            if (dtype.captureName.equalsIgnoreCase(word) || dtype.name().equalsIgnoreCase(word)) {
                return dtype;
            }
        }
        List<String> names = Arrays.stream(values()).map(DType::toString).toList();
        String hint = Spelling.suggest(word, names);
        throw new BadInputException(
                "unknown dtype '" + text + "'" + (hint.isEmpty() ? "; use one of " + String.join(", ", names) : hint));
    }

    /** The spelling in {@code deps.json}. */
    public String captureName() {
        return captureName;
    }

    public int bytes() {
        return bytes;
    }

    /** What an element holds once the value is stored in it. Floats round to even; integers truncate, and wrap. */
    public double nearest(double value) {
        return switch (this) {
            case F32 -> (float) value;
            case F16 -> rounded(value, 10, -14, 65_504, Double.POSITIVE_INFINITY);
            case BF16 -> rounded(value, 7, -126, 0x1.fep127, Double.POSITIVE_INFINITY);
            case FP8E4M3FN -> rounded(value, 3, -6, 448, Double.NaN);
            case FP4E2M1 -> rounded(value, 1, 0, 6, 6);
            case FP8E8M0 -> value < 0 ? Double.NaN : rounded(value, 0, -127, 0x1p127, Double.NaN);
            case BOOL -> value == 0 ? 0 : 1;
            case I8, I16, I32, I64 -> wrapped(value, -Math.scalb(0.5, Byte.SIZE * bytes));
            case U8, U16, U32, U64 -> wrapped(value, 0);
        };
    }

    private static double rounded(double value, int fractionBits, int leastExponent, double largest, double beyond) {
        double unit = Math.scalb(1.0, Math.max(Math.getExponent(value), leastExponent) - fractionBits);
        double near = Math.rint(value / unit) * unit;
        return Math.abs(near) > largest ? Math.copySign(beyond, value) : near;
    }

    private double wrapped(double value, double least) {
        double span = Math.scalb(1.0, Byte.SIZE * bytes);
        double rest = Double.isFinite(value) ? (value - value % 1) % span : 0;
        // Adding zero turns a negative zero into the only one that an integer has.
        return rest + (rest < least ? span : rest >= least + span ? -span : 0);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
