package dev.dagsh.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.kernel.decide.Guard;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CacheTest {
    private static final String OLD = """
            N = 8
            GRAVITY = qd.Vector([0.0, -9.8])
            grid = qd.field(qd.f32, shape=N)
            @qd.func
            def half(t): return t * 0.5
            @qd.kernel
            def step(a: qd.types.ndarray(qd.f32, 1), b: qd.types.ndarray(qd.f32, 1), dt: qd.f32):
                h = half(dt)
                for i in range(N): a[i] += h
                for i in range(4): b[i] = qd.random() * GRAVITY[1]
                for i in range(4): grid[i] = 1
                print("done", a[0])
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    \\bstep\\b     | advance             | ''
                    \\bi\\b        | body                | ''
                    \\ba\\b        | pos                 | ''
                    \\bhalf\\b     | halve               | ''
                    \\bN\\b        | COUNT               | ''
                    N = 8          | N = 2 * 4  # cells  | ''
                    shape=N        | 8                   | ''
                    N = 8          | N = 9               | 02
                    0\\.5          | 0.25                | 0
                    -9\\.8         | -1.6                | 1
                    \\bgrid\\b     | mesh                | 2
                    qd.f32, shape  | qd.f64, shape       | 2
                    '= 1'          | = 1.0               | 2
                    \\+= h         | = a[i] + h          | 0
                    done           | finished            | 3
                    dt: qd.f32     | dt: qd.f64          | 0123
                    """)
    void anEditMissesOnlyTheConstructsThatItChanges(String pattern, String replacement, String missed) {
        String edited = OLD.replaceAll(pattern, replacement);
        List<Outcome.Launch> launches = against(OLD, edited, Guard.EXACT).launches();
        assertThat(edited).isNotEqualTo(OLD);
        assertThat(IntStream.range(0, 4)
                        .filter(i -> !launches.get(i).cached())
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining()))
                .isEqualTo(missed);
    }

    @Test
    void aWholeKernelNeitherFillsTheCacheNorHitsIt() {
        String whole = OLD + "    t = a[0]\n    b[0] = 1\n    if dt: b[1] = t\n";
        assertThat(against(whole, OLD, Guard.EXACT).cacheHits()).isEqualTo(3);
        assertThat(against(whole, OLD, Guard.ANY_WRITE).cacheHits()).isZero();
        assertThat(against(OLD, whole, Guard.ANY_WRITE).cacheHits()).isZero();
    }

    private static Outcome against(String old, String edited, Guard guard) {
        return Kernels.project("new.py", edited)
                .split(new SplitOptions(null, guard, List.of(), Map.of(), Kernels.project("old.py", old), false, false))
                .get(0)
                .foremost();
    }
}
