package dev.dagsh.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.kernel.decide.Guard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyTest {
    private static final String FUNCS = """
            @qd.func
            def swap(first: qd.template(), second: qd.template()):
                first, second = second, first
            @qd.func
            def scaled(value, by: int = 2.5):
                value *= by
                if qd.static(True):
                    return value, by
            """;

    /** The value of each expression is read from the message about a split that is made to be wrong. */
    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
                    2 + 3 * 4 - 1                                       ~ 13
                    -2 ** 2, 2 ** 3 ** 2, 2 ** -1                       ~ [-4, 512, 0.5]
                    -7 // 2, -7 % 3, 7 / 2, 7 // 0, 7 % 0, -1.5 % 1     ~ [-4, 2, 3.5, 0, 0, 0.5]
                    1 << 2 + 1, 6 & 3 | 8, 5 ^ 1, 0x1F, 1_0, 1e1        ~ [8, 10, 4, 31, 10, 10.0]
                    1 < 2 < 2, (1 < 2) < 2, not 1 == 2, 1 or 0 and 0    ~ [0, 1, 1, 1]
                    5 if 0 else 6, qd.select(1, 2, 3)                   ~ [6, 2]
                    int(-1.7), qd.cast(1, qd.f64), bool(3), qd.i8(2.5)  ~ [-1, 1.0, 1, 2]
                    abs(-2), min(3, 1, 2), qd.max(1, 2.5), qd.sqrt(4)   ~ [2, 1, 2.5, 2.0]
                    qd.floor(-1.5), qd.round(2.5), qd.ceil(1.2, int)    ~ [-2.0, 3.0, 2]
                    [1, 2] * 2 + [3]                                    ~ [1, 2, 1, 2, 3]
                    qd.Vector([1, 2]) * 2 + 1                           ~ [3, 5]
                    qd.math.vec3(qd.math.vec2(1), 2).z                  ~ 2.0
                    qd.Vector([3, 4]).norm(), qd.Vector([3, 4]).dot([1, 1]) ~ [5.0, 7]
                    qd.Vector([1, 0, 0]).cross([0, 1, 0])               ~ [0, 0, 1]
                    qd.Matrix([[1, 2], [3, 4]]).transpose() @ [1, 1]    ~ [4, 6]
                    (qd.Matrix.identity(int, 2) @ [[1, 2], [3, 4]]).trace() ~ 5
                    qd.Vector.zero(qd.f32, 2), b.shape, g.shape[0]      ~ [[0.0, 0.0], [8, 8], 8]
                    scaled(3), scaled(by=4, value=0.5)                  ~ [[6, 2], [2.0, 4]]
                    """)
    void computesExpressionsAsPythonDoes(String expression, String value) {
        assertThat(valueAfter("r = " + expression)).isEqualTo(value);
    }

    @Test
    void runsLoopsAndBranches() {
        assertThat(valueAfter("""
                        g[0] = 0
                        for i in range(9, 0, -2):
                            if i == 7: continue
                            elif i < 3: break
                            else: g[0] += i
                        for i, j in qd.ndrange((1, 3), 2): g[0] += 100 * i * j
                        for I in qd.grouped(b): b[I] = I[0]
                        while g[0] < 1000: g[0] *= 2
                        r = g[0], b[5, 2]
                        """)).isEqualTo("[1268.0, 5.0]");
    }

    @Test
    void passesTemplatesByNameAndAtomicsYieldTheOldValue() {
        assertThat(
                        valueAfter(
                                "g[0], g[1] = 1, 2\nswap(g[0], g[1])\nb[0, 0] = qd.atomic_cas(g[1], 1, 7)\nr = g[0], g[1], b[0, 0]"))
                .isEqualTo("[2.0, 7.0, 1.0]");
    }

    @Test
    void aStaticAssignmentRenamesAndWritesNothing() {
        assertThat(valueAfter("g[0], g[1] = 1, 2\nh, t = qd.static(g, g[0])\nt = qd.static(h[1])\nr = h[0], t"))
                .isEqualTo("[1.0, 2.0]");
    }

    @Test
    void aRegionRunsUntilItsFlagIsZeroButAtMostThreeRounds() {
        String body =
                "flag[None] = %d\ng[0] = 0\nwhile qd.graph.do_while(flag):\n    g[0] += 1\n    flag[None] -= 1\nr = g[0]";
        assertThat(valueAfter(body.formatted(2))).isEqualTo("2.0");
        assertThat(valueAfter(body.formatted(9))).isEqualTo("3.0");
    }

    @Test
    void namesACellAndBothValues() {
        assertThat(Kernels.decide("c[7] = 1\nt = c[8]\nc[9] = 2\nif True: v[3].y = t", Guard.ALIAS)
                        .detail())
                .isEqualTo("wrong value: v[3][1] is 1.0 whole but 2.0 split");
    }

    @Test
    void aFailedAssertIsADifferenceAndNanIsNot() {
        assertThat(Kernels.decide("c[7] = 1\nt = c[8]\nc[9] = 2\nif True: assert t == 1", Guard.ALIAS)
                        .detail())
                .isEqualTo("wrong value: output 1 is missing whole but a failed assert split");
        assertThat(Kernels.decide("a[0] = qd.sqrt(-2 - x)\nif True: print(a[0])")
                        .verified())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    while True: pass                          | over 1,000,000 steps
                    for i in range(1): a[0] = qd.math.sign(x) | unevaluated function qd.math.sign
                    for i in range(1): a[0] = u[0][1]         | unknown element shape of u
                    for i in range(1): a[0] = v[0][n + 3]     | has no component
                    while True: t = [t, t]                    | grows too large
                    """)
    void saysWhyARunCannotFinish(String loop, String cause) {
        Outcome report = Kernels.decide("t = 0\na[0] = 1\n" + loop);
        assertThat(report.splits()).isTrue();
        assertThat(report.verified()).isNull();
        assertThat(report.detail()).startsWith("not verified: ").contains(cause);
    }

    private static String valueAfter(String statements) {
        String wrongSplit = "\nc[7] = 1\nstale = c[8]\nc[9] = 2\nif stale == 1: print(r)";
        String detail = Kernels.verify(Kernels.file(statements + wrongSplit, FUNCS), Guard.ALIAS)
                .get(0)
                .detail();
        return detail.replace("wrong value: output 1 is print [", "").replace("] whole but missing split", "");
    }
}
