package dev.dagsh.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.kernel.decide.Reason;
import dev.dagsh.runtime.input.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Moves parts of generated kernels into functions, and decides each kernel with and without sight of those. */
class HiddenCodeTest {
    /** A longer search: {@code mvn test -Dtest=HiddenCodeTest -Ddagsh.kernels=50000}. */
    private static final int KERNELS = Integer.getInteger("dagsh.kernels", 400);

    /** The fields {@code f} and {@code g} are not passed, since a function can name them itself. */
    private static final Pattern PASSED = Pattern.compile("(?<![.\\w])([abcimnpuvxI]|out|self|acc|t\\d+)\\b");

    private static final Pattern ASSIGNMENT = Pattern.compile("(.* [+*]?= )(.*)");

    @Test
    void unseenCodeNeverTurnsADecisionRound() {
        Map<String, Integer> answers = new HashMap<>();
        for (int seed = 0; seed < KERNELS; seed++) {
            StringBuilder funcs = new StringBuilder();
            String kernel = withPartsMoved(KernelGenerator.file(seed), new SplittableRandom(seed), funcs);
            Guard guard = seed % 2 == 0 ? Guard.EXACT : Guard.values()[seed / 2 % Guard.values().length];
            Outcome full = decide(kernel + funcs, guard, true);
            Outcome lazy = decide(kernel + funcs, guard, false);
            Outcome hidden = decide(kernel + "import absent\n" + aliases(funcs), guard, false);
            String shown = guard + ", seed " + seed + "\n" + kernel + funcs;
            assertThat(full.reason()).as(shown).isNotEqualTo(Reason.UNSUPPORTED).isEqualTo(lazy.reason());
            if (hidden.reason() != Reason.UNSUPPORTED) {
                assertThat(hidden.splits()).as(shown).isEqualTo(full.splits());
                assertThat(hidden.constructs()).as(shown).isEqualTo(full.constructs());
            }
            if (!funcs.isEmpty()) {
                answers.merge(
                        hidden.splits()
                                ? "split"
                                : hidden.detail().contains("hangs on") ? "hangs" : Spelling.of(hidden.reason()),
                        1,
                        Integer::sum);
            }
        }
        assertThat(List.of("split", "hangs", "clobbered-load", "unsupported"))
                .as("answers with something hidden, without which this shows nothing: %s", answers)
                .allMatch(answer -> answers.getOrDefault(answer, 0) > KERNELS / 50);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            helper(b, i)                 | split
            b[i, 0] = helper(x, out[i])  | split
            helper(a, i)                 | helper(a, i)
            helper(a[i])                 | helper(a[i])
            helper([b, a])               | helper([b, a])
            helper(*(b, a))              | helper(*(b, a))
            helper(key=a.grad)           | helper(key=a.grad)
            helper(b); helper(t)         | helper(t)
            qd.lang.sort(b)              | split
            qd.lang.sort(a)              | qd.lang.sort(a)
            qd.lang.noise(a[i], t)       | split
            del x                        | del x
            """)
    void namesTheCallThatADecisionHangsOn(String statement, String answer) {
        Outcome outcome = Kernels.decide("t = a[0]\nfor i in range(2):\n    " + statement + "\nfor i in a: out[i] = t");
        assertThat(outcome.verified()).isNull();
        assertThat(outcome.splits() ? "split" : outcome.detail())
                .contains(answer.equals("split") ? answer : "hangs on " + answer);
    }

    @Test
    void aKernelTooLargeToInlineIsStillDecidedIfThatCannotMatter() {
        String funcs = "@qd.func\ndef huge():\n    for j in qd.static(range(10 ** 6)): pass\n";
        String body = "t = %s\nfor i in a: huge()\nfor i in a: out[i] = t";
        assertThat(decide(Kernels.file(body.formatted("x"), funcs), Guard.EXACT, true)
                        .splits())
                .isTrue();
        assertThat(decide(Kernels.file(body.formatted("a[0]"), funcs), Guard.EXACT, false)
                        .detail())
                .contains("past the limit");
    }

    /** Unseen code is taken not to print, and a split says so. So no print is moved. */
    private static String withPartsMoved(String file, SplittableRandom random, StringBuilder funcs) {
        List<String> lines = new ArrayList<>(file.lines().toList());
        for (int i = Kernels.HEADER_LINES; !lines.get(i).startsWith("@"); i++) {
            String code = lines.get(i).strip();
            String indent = lines.get(i).replace(code, "");
            if (code.endsWith(":") || code.startsWith("print") || random.nextInt(indent.length() > 4 ? 3 : 40) > 0) {
                continue;
            }
            Matcher assignment = ASSIGNMENT.matcher(code);
            boolean valueOnly = assignment.matches() && (code.matches("\\w+ = .*") || random.nextInt(4) == 0);
            String moved = valueOnly ? assignment.group(2) : code;
            List<String> names = PASSED.matcher(moved)
                    .results()
                    .map(found -> found.group())
                    .distinct()
                    .toList();
            String parameters =
                    names.stream().map(name -> name + ": qd.template()").collect(Collectors.joining(", "));
            funcs.append(
                    "@qd.func\ndef h%d(%s):\n    %s\n".formatted(i, parameters, valueOnly ? "return " + moved : moved));
            lines.set(
                    i,
                    indent + (valueOnly ? assignment.group(1) : "") + "h" + i + "(" + String.join(", ", names) + ")");
        }
        return String.join("\n", lines) + "\n";
    }

    private static String aliases(CharSequence funcs) {
        return Pattern.compile("def (h\\d+)")
                .matcher(funcs)
                .results()
                .map(found -> found.group(1) + " = absent." + found.group(1) + "\n")
                .collect(Collectors.joining());
    }

    private static Outcome decide(String file, Guard guard, boolean inlineAll) {
        return Kernels.project("k.py", file)
                .split(new SplitOptions(null, guard, List.of(), Map.of(), null, false, inlineAll))
                .get(0)
                .foremost();
    }
}
