package dev.dagsh.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.decide.Reason;
import dev.dagsh.runtime.input.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest {
    private static final String TEST_FILE = """
            '''A module docstring that mentions
            @qd.kernel
            def decoy(): pass
            '''
            import math, os.path
            import quadrants as qd
            from tests import (test_utils,
                               other as alias)
            ROWS, COLUMNS = 2, 3
            vec3 = qd.math.vec3
            table = {name: len(name) for name in ("a", 'b#(')}

            @qd.data_oriented
            class Cloth:
                ROWS = 50

                def __init__(self, *args, **kwargs):
                    self.pos = qd.field(qd.f32); self.rest = lambda x: x[1:]

                @qd.kernel
                def relax(self, dt: float = 0.1):
                    '''Two stages.'''
                    for r in qd.static(range(ROWS)):
                        for i in self.pos:
                            self.pos[i] += (self.rest[i] - self.pos[i]) * dt * math.pi

            @pytest.mark.parametrize(
                "n", [1, 2],
            )
            @test_utils.test(arch=[qd.cpu])
            def test_nested(n):
                COLUMNS = 4
                with open(f"{n!r}.txt") as log:
                    @qd.kernel(fastcache=True)
                    def fill(a: qd.types.ndarray(dtype=vec3, ndim=1)) -> qd.f32:
                        for c in qd.static(range(COLUMNS)):
                            for i in range(n): a[i] = vec3(c, 0, 1)
                        return a[0].x

                @qd.kernel
                def guarded(a: qd.types.ndarray()):
                    with lock: a[1:2] = 0

                @other
                @qd.kernel
                def last(a: qd.types.ndarray()):
                    print(f"{a[0]:.2f} {{}}", "{}".format(a[1]), end="")
                    assert a[0] > 0, "was %d" % a[0]
            """;

    @Test
    void readsATestFileAsItIs() {
        assertThat(summary(TEST_FILE))
                .containsExactly(
                        "relax 2 null true",
                        "fill 5 null true",
                        "guarded 0 UNSUPPORTED null",
                        "last 1 SINGLE_CONSTRUCT null");
        assertThat(Kernels.verify(TEST_FILE, Guard.EXACT).get(2).detail())
                .isEqualTo("line 42, column 9: with lock: is not supported");
    }

    @Test
    void howAFileIsSavedChangesNothing() {
        List<String> variants = List.of(
                TEST_FILE.replace("\n", "\r\n"),
                TEST_FILE.replace("\n", "\r"),
                TEST_FILE.replace("    ", "\t"),
                TEST_FILE.replace("    ", "  "),
                TEST_FILE.replace("\n", "  \n\n"),
                TEST_FILE.stripTrailing(),
                TEST_FILE.replace(" * ", " * \\\n").replace(" in ", " \\\r\n  in "),
                TEST_FILE.replace("range(", "range(  # why\n"));
        Project clean = Kernels.project("k.py", TEST_FILE);
        for (String variant : variants) {
            assertThat(summary(variant)).isEqualTo(summary(TEST_FILE));
            assertThat(Kernels.project("k.py", variant)
                            .split(new SplitOptions(null, Guard.EXACT, List.of(), Map.of(), clean, false, false)))
                    .extracting(report -> report.foremost().cacheHits())
                    .containsExactly(2, 5, 0, 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "'%s'", "%s | None", "Optional[%s]", "Annotated['%s', 1]"})
    void anAnnotationMayBeQuotedOrWrapped(String form) {
        String type = form.formatted("qd.types.ndarray(boundary=CLAMP)");
        String file = "from typing import *\n@qd.kernel\ndef k(c: " + type + "):\n  t = c[8]\n  c[9] = 0\n  c.fill(t)";
        assertThat(summary(file)).containsExactly("k 2 CLOBBERED_LOAD null");
    }

    @Test
    void findsQuadrantsUnderAnyName() {
        String kernel = "def k(a: %s.Tensor):\n  for i in a: a[i] = 1\n  for i in a: a[i] = 2\n";
        assertThat(summary("import quadrants\n@quadrants.kernel\n" + kernel.formatted("quadrants")))
                .containsExactly("k 2 null true");
        assertThat(summary("from quadrants import kernel as jit\n@jit\n" + kernel.formatted("qd")))
                .containsExactly("k 2 null true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    with qd.stream(): pass               | 5  | is not supported
                    t = helper(1)                        | 9  | nothing defines helper
                    qd.algorithms.sort(a)                | 5  | is given an array
                    t = lambda: 1                        | 9  | a lambda
                    raise Error                          | 5  | 'raise'
                    t = a + 1                            | 9  | a is an array
                    t = 1 +                              | 12 | expected an expression
                    for i in a: t = 1 +                  | 24 | expected an expression
                    n = 1                                | 5  | n is not a local
                    t += 1                               | 5  | t is not a local
                    break                                | 5  | outside a loop
                    if qd.static(n): pass                | 8  | not known until the kernel runs
                    for i in qd.static(self.l): g.fill(i) | 14 | does not fix its length
                    for e in self.mesh.verts: e.mass = 1 | 31 | a mesh kernel
                    while qd.graph.do_while(flag): break | 36 | in a do_while
                    t = twice()                          | 9  | gives no value for value
                    t = twice(1, valu=1)                 | 9  | has no parameter valu
                    """)
    void namesThePlaceOfWhatIsOutsideTheLanguage(String statement, int column, String cause) {
        String file = Kernels.file(statement, "@qd.func\ndef twice(value): return 2 * value\n");
        Outcome report = Kernels.verify(file, Guard.EXACT).get(0);
        assertThat(report.reason()).isEqualTo(Reason.UNSUPPORTED);
        assertThat(report.constructs()).isZero();
        assertThat(report.detail())
                .startsWith("line " + (Kernels.HEADER_LINES + 1) + ", column " + column + ": ")
                .contains(cause);
    }

    @Test
    void refusesRecursionALocalOutOfReachAndANestedRegion() {
        String recursive = Kernels.file("a[0] = r(1)", "@qd.func\ndef r(t): return r(t)\n");
        assertThat(Kernels.verify(recursive, Guard.EXACT).get(0).detail()).contains("recursive call of r");
        assertThat(Kernels.decide("if n: t = 1\na[0] = t").detail()).contains("t is used outside the block");
        assertThat(Kernels.decide("if n:\n    while qd.graph.do_while(flag): pass")
                        .detail())
                .contains("do_while inside");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "N = 3",
                "N += 1",
                "for N in y: pass",
                "with y as N: pass",
                "if (N := 1): pass",
                "(a, N), b = y",
                "import N",
                "def N(): pass",
                "def set():\n  global N\n  N = 3"
            })
    void aNameBoundTwiceIsNoConstant(String rebinding) {
        assertThat(unrolled("N = 2\n" + rebinding).reason()).isEqualTo(Reason.UNSUPPORTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"y.N = 3", "y[N] = 3", "y(N=3)", "class C:\n  N = 3", "def other(N):\n  N = 3", "M = N"})
    void otherUsesLeaveAConstant(String use) {
        assertThat(unrolled("ONE: int = 1\nN = ONE << 1\n" + use).constructs()).isEqualTo(2);
    }

    @Test
    void constantsThatNameEachOtherAreOpaque() {
        assertThat(unrolled("N = M\nM = N").detail()).contains("does not fix its length");
    }

    private static Outcome unrolled(String module) {
        return Kernels.verify(Kernels.file("for j in qd.static(range(N)):\n  for i in a: pass", module), Guard.EXACT)
                .get(0);
    }

    private static List<String> summary(String file) {
        return Kernels.reports(file, Guard.EXACT).stream()
                .map(report -> report.name() + " " + report.foremost().constructs() + " "
                        + report.foremost().reason() + " " + report.foremost().verified())
                .toList();
    }

    /** Whatever is cut, repeated or put in, the answer is a report or one line, never a crash. */
    @Test
    void damageGivesAResultOrAClearRefusal() {
        List<String> scraps = List.of(
                "(",
                ")",
                "[",
                "]",
                "{",
                ":",
                ",",
                "'",
                "\"",
                "\\",
                "\n",
                "\t",
                " ",
                "=",
                ".",
                "*",
                "@",
                "#",
                "\0",
                "é",
                "f'{",
                "()",
                "[]",
                "-1",
                "1e999",
                "None",
                "qd.static",
                ".shape",
                " if ",
                " for ",
                "def ",
                "\n    else:",
                "return ",
                "0",
                ";");
        int refused = 0;
        int rounds = Integer.getInteger("dagsh.kernels", 1_000);
        for (int seed = 0; seed < rounds; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            StringBuilder text = new StringBuilder(seed % 2 == 0 ? TEST_FILE : KernelGenerator.file(seed));
            for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                int start = random.nextInt(text.length());
                int end = Math.min(text.length(), start + random.nextInt(6));
                int from = random.nextInt(text.length() - 8);
                text.replace(
                        start,
                        end,
                        random.nextBoolean()
                                ? scraps.get(random.nextInt(scraps.size()))
                                : text.substring(from, from + random.nextInt(8)));
            }
            try {
                assertThat(Kernels.verify(text.toString(), Guard.ALIAS))
                        .allSatisfy(report -> assertThat(report.detail()).hasLineCount(1));
            } catch (BadInputException refusal) {
                assertThat(refusal.getMessage()).matches("k\\.py:(\\d+:\\d+: .+| no function .+)");
                refused++;
            } catch (RuntimeException crash) {
                throw new AssertionError("seed " + seed + ":\n" + text, crash);
            }
        }
        assertThat(refused).isBetween(rounds / 10, rounds * 9 / 10);
    }
}
