package dev.dagsh.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dagsh.kernel.decide.Guard;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private static final String TOO_DEEP = "past the limit of 200 levels of nesting";
    private static final String TOO_LONG = "past the limit of 100,000 statements";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"(|)", "-|''", "abs(|)", "[|]", "a[|]", "1 + (|)", "x ** |''", "'x if n else '|''", "''|.sum()"})
    void expressionsNestTo200Levels(String before, String after) {
        IntFunction<Outcome> nested = levels ->
                decide("t = " + before.repeat(levels) + "x" + after.repeat(levels) + "\nif n: print(t)\nif n: pass");
        assertThat(nested.apply(200).constructs()).isGreaterThan(1);
        assertThat(nested.apply(201).detail()).contains(TOO_DEEP);
        assertThat(nested.apply(10_000).detail()).contains(TOO_DEEP);
    }

    @Test
    void blocksNestTo200Levels() {
        IntFunction<Outcome> nested = levels -> decide(lines(levels, level -> " ".repeat(level) + "for i in range(1):")
                + " ".repeat(levels) + "t = " + "abs(".repeat(200) + "x" + ")".repeat(200) + "\nprint(1)");
        assertThat(nested.apply(200).verified()).isTrue();
        assertThat(nested.apply(201).detail()).contains(TOO_DEEP);
    }

    @Test
    void longSumsAndElifChainsAreNotNesting() {
        String body = "a[0] = x" + " + x".repeat(5_000) + "\nif n == 0: pass\n"
                + lines(1_000, i -> "elif n == " + i + ": a[1] = 2");
        assertThat(decide(body).verified()).isTrue();
    }

    @Test
    void chainsOfCallsConstantsAndRenamesCountAsNesting() {
        assertThat(detail("f0()", lines(1_000, i -> "@qd.func\ndef f" + i + "(): f" + (i + 1) + "()")))
                .contains(TOO_DEEP);
        assertThat(detail("a[0] = N0", lines(5_000, i -> "N" + i + " = N" + (i + 1))))
                .contains(TOO_DEEP);
        assertThat(detail("t = qd.static(x)\n" + "t = qd.static(-t)\n".repeat(1_000), ""))
                .contains(TOO_DEEP);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "range(100001)",
                "range(10 ** 18)",
                "range(-2 ** 62, 2 ** 62)",
                "qd.grouped(qd.ndrange(10 ** 9, 10 ** 9, 10 ** 9))"
            })
    void aHugeLoopIsRefusedBeforeItIsUnrolled(String range) {
        assertThat(detail("for i in qd.static(" + range + "): pass", ""))
                .startsWith("line 10, column 5")
                .contains(TOO_LONG);
    }

    @Test
    void expansionsThatMultiplyAreRefused() {
        assertThat(detail("for i in qd.static(range(999)):\n for j in qd.static(range(999)): pass", ""))
                .contains(TOO_LONG);
        String doubling = lines(40, i -> "@qd.func\ndef f%d(): f%d(); f%<d()".formatted(i, i + 1));
        assertThat(detail("f0()", doubling + "@qd.func\ndef f40(): pass")).contains(TOO_LONG);
        assertThat(detail("t = qd.static(x)\n" + "t = qd.static(x * t + t)\n".repeat(60), ""))
                .contains("3,000,000 terms");
    }

    @Test
    void decidesThousandsOfLoopsThatEachCopyALoad() {
        String body = lines(2_000, i -> "t%d = a[%<d]".formatted(i))
                + lines(2_000, i -> "for i in range(2): a[%d] = t%d".formatted(i + 2_000, i));
        Outcome report = Kernels.project("k.py", Kernels.file(body, ""))
                .split(SplitOptions.under(Guard.EXACT))
                .get(0)
                .foremost();
        assertThat(report.splits()).isTrue();
        assertThat(report.constructs()).isEqualTo(2_000);
    }

    @Test
    void refusesAFileThatIsTooLong() {
        assertThatThrownBy(() -> Kernels.project("k.py", "#".repeat(Project.MAX_LENGTH + 1)))
                .hasMessageContaining("16 MiB");
    }

    private static String detail(String body, String module) {
        return decide(body, module).detail();
    }

    private static Outcome decide(String body) {
        return decide(body, "");
    }

    /** With the stack that the launcher gives dagsh. */
    private static Outcome decide(String body, String module) {
        return CompletableFuture.supplyAsync(
                        () -> Kernels.verify(Kernels.file(body, module), Guard.EXACT)
                                .get(0),
                        work -> new Thread(null, work, "deep", 16 << 20).start())
                .join();
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }
}
