package dev.dagsh.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.decide.Reason;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
    /** The last column has the guards that split: any-Write, Alias, Eager, eXact. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    a[0]          | print(1)              | ''
                    a[0]          | assert n > 0          | ''
                    a[0]          | a[0] = 9.0            | ''
                    a[0]          | a[1] = 9.0            | AEX
                    a[0]          | g[0] = 9.0            | AEX
                    a[n]          | a[n + 1] = 9.0        | AEX
                    a[n + 1]      | a[1 + n] = 9.0        | ''
                    a[n]          | a[p + 1] = 9.0        | ''
                    a[n]          | a[1] = 9.0            | ''
                    a[1 - n]      | a[n] = 9.0            | ''
                    b[n % 2, 0]   | b[p % 2, 1] = 9.0     | AEX
                    a[0]          | f[0][1] = 9.0         | AX
                    f[0][1]       | a[0] = 9.0            | AX
                    a[0]          | w[0] += 9.0           | AX
                    a[0]          | w += 9.0              | AEX
                    f[0][1]       | g[0] = 9.0            | X
                    f[0][1]       | f[0][2] = 9.0         | X
                    f[0][1]       | f[0].y = 9.0          | ''
                    c[20]         | c[30] = 9.0           | A
                    v[0].sum()    | v[0][1] = 9.0         | A
                    v[0].sum()    | v[1][1] = 9.0         | AEX
                    v[0][1]       | v[0] = 9.0            | A
                    v[0][1]       | v[0][1] = 9.0         | ''
                    v[0][1]       | v[0][2] = 9.0         | AEX
                    v[0][1]       | v[n % 1][1] = 9.0     | AE
                    m[0][0, 1]    | m[0][0][1] = 9.0      | ''
                    m[0][1].sum() | m[0][0, 1] = 9.0      | AEX
                    a.shape[0]    | a[0] = 9.0            | WAEX
                    """)
    void eachGuardJudgesAPairByItsRow(String load, String write, String splitting) {
        String body = "w = qd.Vector([x, x])\nt = %s\nif True:\n    %s\nfor i in range(2):\n    out[i] = t\n"
                .formatted(load, write);
        StringBuilder found = new StringBuilder();
        for (Guard guard : Guard.values()) {
            Outcome report = Kernels.decide(body, guard);
            assertThat(report.reason()).isIn(null, Reason.CLOBBERED_LOAD);
            found.append(report.splits() ? "WAEX".substring(guard.ordinal(), guard.ordinal() + 1) : "");
        }
        assertThat(found).hasToString(splitting);
    }

    @Test
    void offsetsFromARealParameterMayTruncateToOneCell() {
        assertThat(Kernels.decide("t = a[x]\na[x + 1] = 9.0\nfor i in a: out[i] = t")
                        .reason())
                .isEqualTo(Reason.CLOBBERED_LOAD);
    }

    @Test
    void aVectorIndexShiftsThePositionsAfterIt() {
        String body = "I = qd.Vector([0, 1])\nt = u[0, 1, 0]\nu[%s] = 9.0\nfor i in a: out[i] = t";
        assertThat(Kernels.decide(body.formatted("I, 0")).reason()).isEqualTo(Reason.CLOBBERED_LOAD);
        assertThat(Kernels.decide(body.formatted("1, I")).verified()).isTrue();
        assertThat(Kernels.decide(body.formatted("I[0], 0, 0")).verified()).isTrue();
    }

    @Test
    void namesTheFirstConstructThatAClobberedLoadReaches() {
        Outcome report = Kernels.decide("""
                t = a[0]
                for i in a: out[i] = t
                for i in a: a[i] = 1.0
                for i in a: out[i] = 2.0
                s = t + 1.0
                for i in a: out[i] = s
                for i in a: out[i] = t
                """);
        assertThat(report.detail()).isEqualTo("a[0] (line 10) is copied to line 15 past a write at line 12");
        assertThat(report.excerpts()).extracting(Outcome.Excerpt::line).containsExactly(10, 12, 15);
    }

    @Test
    void aSliceTakesAssignmentsThatAreLaterOverwritten() {
        assertThat(Kernels.decide("t = qd.random()\nt = 1.0\nfor i in a: a[i] = t\nfor i in a: out[i] = 0")
                        .reason())
                .isEqualTo(Reason.COPIED_EFFECT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"qd.volatile_load(a[0])", "qd.atomic_exchange(a[0], 1.0)", "qd.random(qd.i32)"})
    void anEffectIsNotCopied(String effect) {
        assertThat(Kernels.decide("t = " + effect + "\nfor i in a: b[i, 0] = t\nfor i in a: out[i] = 0")
                        .reason())
                .isEqualTo(Reason.COPIED_EFFECT);
    }

    @Test
    void onlyAnAtomicUpdateOfALocalIsAWrite() {
        String body = "t = x\nt %s 2.0\nfor i in a: a[i] = t\nfor i in a: out[i] = t";
        assertThat(Kernels.decide(body.formatted("*=")).verified()).isTrue();
        assertThat(Kernels.decide(body.formatted("+=")).reason()).isEqualTo(Reason.COPIED_EFFECT);
    }

    @Test
    void aLocalAssignedInAContainerMayBeOverwrittenButNotReadOrAssignedInAnother() {
        String body = "t = 0.0\nfor i in a: t = a[i]\n%s\nfor i in a: out[i] = 0";
        assertThat(Kernels.decide(body.formatted("t = 1.0")).verified()).isTrue();
        assertThat(Kernels.decide(body.formatted("s = t")).reason()).isEqualTo(Reason.SHARED_LOCAL);
        assertThat(Kernels.decide(body.formatted("if n: t = 1.0")).reason()).isEqualTo(Reason.SHARED_LOCAL);
    }

    @Test
    void aRegionMayNotAssignALocalFromOutside() {
        Outcome report = Kernels.decide("""
                t = x
                while qd.graph_do_while(flag):
                    t = t * 2.0
                    for i in a: a[i] = t
                    flag[()] -= 1
                """);
        assertThat(report.detail()).isEqualTo("t (line 10) is assigned at line 12, inside the do_while at line 11");
    }

    @Test
    void laterWritesOfARegionAreBetweenOnlyIfTheLoadIsOutsideIt() {
        String loops = "    for i in a: out[i] += t\n    a[0] += 1.0\n";
        assertThat(Kernels.decide("t = a[0]\nwhile qd.graph.do_while(flag):\n" + loops)
                        .detail())
                .endsWith("past a write at line 13 in the round before");
        assertThat(Kernels.decide("while qd.graph.do_while(flag):\n    t = a[0]\n" + loops)
                        .verified())
                .isTrue();
    }

    @Test
    void aRunOfSimpleStatementsEndsAtTheEdgeOfARegion() {
        assertThat(Kernels.decide("a[0] = 1\nwhile qd.graph.do_while(flag):\n    a[1] = 1\na[2] = 1")
                        .constructs())
                .isEqualTo(3);
    }

    @Test
    void fourTimesTheStatementsIsStillAllowed() {
        // With 6 loops the split has 6 * (copies + 2) statements, and the kernel copies + 12.
        String body =
                "t = x\nfor _ in qd.static(range(%d)): t = t * t\nfor j in qd.static(range(6)):\n    for i in a: b[j, i] = t";
        assertThat(Kernels.decide(body.formatted(17)).splits()).isTrue();
        assertThat(Kernels.decide(body.formatted(18)).detail())
                .contains("hold 126 statements, more than 4 times the kernel's 31");
    }

    @Test
    void sameIsTransitiveAndHarmsOnlyACopiedLoad() {
        Project file = Kernels.project("k.py", Kernels.file("t = a[0]\ng[5] = 1.0\nfor i in a: out[i] = t + c[i]", ""));
        Function<List<List<String>>, Outcome> under =
                same -> file.split(new SplitOptions(null, Guard.EXACT, same, Map.of(), null, true, false))
                        .get(0)
                        .foremost();
        assertThat(under.apply(List.of(List.of("a", "c"), List.of("g", "out"))).verified())
                .isTrue();
        assertThat(under.apply(List.of(List.of("a", "c"), List.of("g", "out"), List.of("out", "c")))
                        .reason())
                .isEqualTo(Reason.SAME_BUFFER);
        assertThatThrownBy(() -> under.apply(List.of(List.of("a", "otu"))))
                .hasMessage("k.py: there is no array 'otu'; did you mean out?");
    }
}
