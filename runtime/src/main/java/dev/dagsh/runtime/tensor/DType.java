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

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
