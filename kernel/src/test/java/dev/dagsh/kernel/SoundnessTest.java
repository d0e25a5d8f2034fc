package dev.dagsh.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.decide.Reason;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SoundnessTest {
    /** A longer search: {@code mvn test -Dtest=SoundnessTest -Ddagsh.kernels=200000}. */
    private static final int KERNELS = Integer.getInteger("dagsh.kernels", 1_500);

    @Test
    void exactNeverGivesAWrongValue() {
        int splits = 0;
        for (int seed = 0; seed < KERNELS; seed++) {
            String file = KernelGenerator.file(seed);
            Outcome report = Kernels.verify(file, Guard.EXACT).get(0);
            assertThat(report.reason()).as(() -> report.detail() + "\n" + file).isNotEqualTo(Reason.UNSUPPORTED);
            if (report.splits()) {
                assertThat(report.verified())
                        .as(() -> report.detail() + "\n" + file)
                        .isTrue();
                splits++;
            }
        }
        assertThat(splits)
                .as("kernels that split, without which this shows nothing")
                .isGreaterThan(KERNELS / 10);
    }

    @ParameterizedTest
    @EnumSource(names = {"ALIAS", "EAGER"})
    void theSameKernelsShowAWrongValueUnderAGuardWithAHole(Guard guard) {
        Optional<Outcome> wrong = IntStream.range(0, KERNELS)
                .mapToObj(seed ->
                        Kernels.verify(KernelGenerator.file(seed), guard).get(0))
                .filter(report -> Boolean.FALSE.equals(report.verified()))
                .findFirst();
        assertThat(wrong)
                .hasValueSatisfying(
                        report -> assertThat(report.exactDisagrees()).isTrue());
    }
}
