package dev.dagsh.runtime.tensor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DTypeTest {
    @ParameterizedTest(name = "{0} holds {1} as {2}")
    @CsvSource({
        "F32, 16777217, 16777216",
        "F16, 2049, 2048",
        "F16, 2051, 2052",
        "F16, 65519, 65504",
        "F16, -65520, -Infinity",
        "F16, 4e-8, 5.9604644775390625e-8",
        "F16, Infinity, Infinity",
        "BF16, NaN, NaN",
        "FP8E4M3FN, 17, 16",
        "FP8E4M3FN, 500, NaN",
        "FP4E2M1, 2.6, 3",
        "FP4E2M1, -100, -6",
        "FP8E8M0, 5, 4",
        "BOOL, -3, 1",
        "U8, -1, 255",
        "I32, NaN, 0",
        "I64, -9007199254740991, -9007199254740991",
        "U64, 9007199254740991, 9007199254740991"
    })
    void aValueBecomesTheNearestThatItsDtypeHolds(DType dtype, double value, double held) {
        assertThat((Double) dtype.nearest(value)).isEqualTo((Double) held);
    }

    @Test
    void itAgreesWithCastsAndWithRoundingByBits() {
        Random random = new Random(1);
        for (int i = 0; i < 10_000; i++) {
            double value = Math.scalb(random.nextDouble() - 0.5, random.nextInt(50));
            assertThat((Double) DType.I8.nearest(value)).isEqualTo((Double) (double) (byte) (long) value);
            assertThat((Double) DType.U16.nearest(value)).isEqualTo((Double) (double) (char) (long) value);
            assertThat((Double) DType.I32.nearest(value)).isEqualTo((Double) (double) (int) (long) value);
            int bits = Float.floatToIntBits((float) value);
            float upperHalf = Float.intBitsToFloat((bits + 0x7FFF + ((bits >>> 16) & 1)) & 0xFFFF0000);
            assertThat(DType.BF16.nearest((float) value)).isEqualTo((double) upperHalf);
        }
    }
}
