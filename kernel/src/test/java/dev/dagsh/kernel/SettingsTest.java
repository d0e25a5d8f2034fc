package dev.dagsh.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dagsh.kernel.decide.Guard;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static final List<String> CONDITIONS = List.of(
            "ON",
            "not ON",
            "MODE == 1",
            "MODE != 2",
            "1 < MODE",
            "MODE",
            "MODE in (0, 2)",
            "ON and MODE >= 2",
            "ON or not MODE");

    /** The slow way is to write each pair of values into the file as constants. */
    @Test
    void theCasesAreThoseOfEverySettingTriedInTurn() {
        int depending = 0;
        for (int seed = 0; seed < Integer.getInteger("dagsh.kernels", 60); seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            String file = Pattern.compile("(?m)^    for .*:\n(        .*\n)+")
                    .matcher(KernelGenerator.file(seed))
                    .replaceAll(loop -> "    if qd.static(" + CONDITIONS.get(random.nextInt(CONDITIONS.size())) + "):\n"
                            + loop.group().indent(4));
            KernelReport open = decide(file, Map.of());
            for (int setting = 0; setting < 6; setting++) {
                Map<String, String> values =
                        Map.of("ON", setting < 3 ? "True" : "False", "MODE", Integer.toString(setting % 3));
                String expected = Kernels.summary(
                        decide(file + "ON = " + values.get("ON") + "\nMODE = " + values.get("MODE"), Map.of()));
                assertThat(Kernels.summary(decide(file + "# ON, MODE", values)))
                        .as(file)
                        .isEqualTo(expected);
                assertThat(open.cases())
                        .as(file)
                        .map(each -> Kernels.summary(each))
                        .contains(expected);
            }
            depending += open.depends() ? 1 : 0;
        }
        assertThat(depending).isGreaterThan(10);
    }

    @Test
    void eachCaseCanBeGivenBack() {
        String file = Kernels.file("""
                t = a[0]
                g.fill(0)
                if qd.static(len(u.shape) == 2 and self.kind != "soft" and self.ready()): a.fill(1)
                out.fill(t)
                """, "");
        KernelReport report = decide(file, Map.of());
        assertThat(report.foremost().condition())
                .isEqualTo("len(u.shape) == 2 and self.kind != 'soft' and self.ready()");
        assertThat(report.cases()).hasSize(4).allSatisfy(outcome -> {
            Map<String, String> given = new HashMap<>();
            outcome.settings().forEach((name, holds) -> given.put(name, holds.toString()));
            assertThat(decide(file, given).cases())
                    .map(each -> Kernels.summary(each))
                    .containsExactly(Kernels.summary(outcome));
        });
        assertThat(Kernels.summary(decide(file, Map.of("self.kind", "soft")))).isEqualTo("split 2");
    }

    @Test
    void insideAContainerBothBranchesCountUntilOneIsChosen() {
        String file = Kernels.file("t = a[0]\nfor i in a:\n    if qd.static(self.pin): a[i] = 0\nout.fill(t)", "");
        assertThat(decide(file, Map.of()).foremost().detail())
                .endsWith("that code hangs on self.pin, which -D can set");
        assertThat(Kernels.summary(decide(file, Map.of("self.pin", "false")))).isEqualTo("split 2");
    }

    @Test
    void aNameThatTheBranchesGiveToDifferentArraysIsNeitherAlone() {
        String body = """
                t = a[0]
                for i in a:
                    if qd.static(self.pin): target = qd.static(a)
                    else: target = qd.static(g)
                    target[i] = 0
                out.fill(t)
                """;
        assertThat(Kernels.decide(body).splits()).isFalse();
    }

    @Test
    void aDefinitionFixesALengthAndIsReadBesideTheKernel() {
        String file = Kernels.file("for j in qd.static(range(self.stages)): a.fill(j)", "class Size:\n    LARGE = 5\n");
        assertThat(Kernels.summary(decide(file, Map.of()))).isEqualTo("unsupported 0");
        assertThat(Kernels.summary(decide(file, Map.of("self.stages", "Size.LARGE"))))
                .isEqualTo("split 5");
        assertThatThrownBy(() -> decide(file, Map.of("self.stages", "Size.HUGE")))
                .hasMessageContaining("needs a constant");
        assertThatThrownBy(() -> decide(file, Map.of("self.stagse", "2")))
                .hasMessageContaining("no setting 'self.stagse'");
    }

    @Test
    void aKernelWithNoContainerIsOneConstructAtAnyLength() {
        assertThat(Kernels.summary(Kernels.decide("for j in qd.static(range(self.n)): a[j] = 0")))
                .isEqualTo("single-construct 1");
    }

    @Test
    void twoUnknownsAreEqualOrNot() {
        String body =
                "g.fill(0)\nif qd.static(self.backend == cpu): a.fill(0)\nif qd.static(self.backend != cpu): out.fill(0)";
        assertThat(decide(Kernels.file(body, ""), Map.of()).cases())
                .map(each -> Kernels.summary(each))
                .containsExactly("split 2", "split 2");
    }

    @Test
    void aSettingThatIsDecidedLateAlsoHoldsInTheLoopsBeforeIt() {
        String body = """
                t = a[0]
                for i in a:
                    if qd.static(self.pin): a[i] = 0
                if qd.static(self.pin): g.fill(0)
                out.fill(t)
                """;
        assertThat(decide(Kernels.file(body, ""), Map.of()).cases())
                .map(each -> Kernels.summary(each))
                .containsExactly("split 2", "clobbered-load 3");
    }

    @Test
    void triesAtMost64Settings() {
        IntFunction<KernelReport> withFlags = flags -> decide(
                Kernels.file(
                        IntStream.range(0, flags)
                                .mapToObj(i -> "if qd.static(self.on" + i + "): a.fill(0)\n")
                                .collect(Collectors.joining()),
                        ""),
                Map.of());
        assertThat(withFlags.apply(6).cases()).hasSize(64);
        assertThat(withFlags.apply(7).foremost().detail()).contains("limit of 64 settings", "self.on0, self.on1");
    }

    @Test
    void aListThatGrowsLaterIsNoConstant() {
        String file = Kernels.file("for j in qd.static(STEPS): a.fill(j)", "STEPS = [1, 2]\n");
        assertThat(Kernels.summary(decide(file, Map.of()))).isEqualTo("split 2");
        assertThat(Kernels.summary(decide(file + "STEPS.append(3)", Map.of()))).isEqualTo("unsupported 0");
    }

    private static KernelReport decide(String file, Map<String, String> definitions) {
        return Kernels.project("k.py", file)
                .split(new SplitOptions(null, Guard.EXACT, List.of(), definitions, null, false, false))
                .get(0);
    }
}
