package dev.dagsh.runtime.tensor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlapTest {
    private static final Tensor SMALL = new Tensor("K", new long[] {16, 16}, DType.F32, false);
    private static final Tensor HUGE = new Tensor("H", new long[] {1 << 20, 1 << 20}, DType.F32, false);

    private static View view(String text) {
        return View.parse(text, name -> name.equals("K") ? SMALL : HUGE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            K                 | K[0:8, :]          | COVERED
            K[0:8, :]         | K                  | OTHER
            K[0:8, :]         | K[8:, :]           | NONE
            K[:, 0:8]         | K[:, 8:]           | NONE
            K[:, ::2]         | K[:, 1::2]         | OTHER
            K[:, ::2]         | K[:, ::2]          | OTHER
            K                 | K.T                | OTHER
            K                 | K[3]               | OTHER
            K                 | K[4:4]             | NONE
            K[version=1, shape=4x0, strides=0x1] | K | NONE
            K[3]              | K[4]               | NONE
            K[version=1, shape=1] | K[8:, :]       | OTHER
            K[offset=12, shape=2x8, strides=16x1] | K[1:2, 8:10] | OTHER
            """)
    void theRuntimesRuleErrsTowardOther(String newer, String older, Overlap expected) {
        assertThat(Overlap.of(view(newer), view(older))).isEqualTo(expected);
    }

    @Property(tries = 100, seed = "2")
    void bothRulesAgreeWithSetsOfBytes(@ForAll long seed) {
        RandomViews views = new RandomViews(new Random(seed));
        View a = views.next();
        Set<Long> bytesOfA = RandomViews.bytes(a);
        for (int i = 0; i < 60; i++) {
            View b = views.next();
            Set<Long> bytesOfB = RandomViews.bytes(b);
            boolean share = !Collections.disjoint(bytesOfA, bytesOfB);
            assertThat(share(a, b)).as("%s and %s", a, b).isEqualTo(share);
            assertThat(share(b, a)).as("%s and %s", b, a).isEqualTo(share);
            if (a.dtype() == b.dtype() && Overlap.of(a, b) != Overlap.OTHER) {
                assertThat(Overlap.of(a, b) == Overlap.COVERED ? bytesOfA.containsAll(bytesOfB) : !share)
                        .as("%s is %s by %s", b, Overlap.of(a, b), a)
                        .isTrue();
            }
        }
    }

    /** No walk over the elements could end: there are up to 2^40 of them. */
    @ParameterizedTest
    @Timeout(60)
    @CsvSource(delimiter = '|', textBlock = """
            H[:, ::2]        | H[:, 1::2]         | false
            H[::2, :]        | H.T[:, 1::2]       | false
            H[::6, ::4]      | H[3::9, 2::6]      | true
            H[::6, ::4]      | H[1::9, 2::6]      | false
            H[:, 0:1000:3]   | H.T[1000::7, ::5]  | false
            H[5::1009, 7::1013] | H.T[3::997, 2::991] | true
            """)
    void exactOverlapDoesNotWalkTheElements(String a, String b, boolean expected) {
        assertThat(share(view(a), view(b))).isEqualTo(expected);
    }

    @Test
    void unrelatedStridesRunOutOfBudgetAndLeaveSlicesDecided() {
        View a = view("H[shape=900x900x900x900, strides=2000003x1999993x1998119x2002019]");
        View b = view("H[offset=1000001, shape=90x90x90x90x90, strides=2000029x1999979x1998109x2002057x2000093]");
        ExactOverlap overlap = new ExactOverlap();
        for (int i = 0; i < 20; i++) {
            assertThat(overlap.between(a, b)).isEqualTo(ExactOverlap.Answer.UNDECIDED);
        }
        assertThat(overlap.steps()).isLessThan(21_000_000);
        assertThat(overlap.between(view("H[::6, ::4]"), view("H[3::9, 2::6]"))).isEqualTo(ExactOverlap.Answer.SHARED);
    }

    private static boolean share(View a, View b) {
        ExactOverlap.Answer answer = new ExactOverlap().between(a, b);
        assertThat(answer).isNotEqualTo(ExactOverlap.Answer.UNDECIDED);
        return answer == ExactOverlap.Answer.SHARED;
    }
}
