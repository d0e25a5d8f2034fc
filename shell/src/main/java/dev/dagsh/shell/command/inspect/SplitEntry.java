package dev.dagsh.shell.command.inspect;

import dev.dagsh.kernel.KernelReport;
import dev.dagsh.kernel.Outcome;
import dev.dagsh.kernel.decide.Reason;
import dev.dagsh.runtime.input.Spelling;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One kernel as {@code split --json} gives it. {@code cases} is empty unless its top level hangs on settings. */
record SplitEntry(
        String name,
        String decision,
        int constructs,
        @Nullable Reason reason,
        @Nullable Boolean verified,
        int cacheHits,
        String detail,
        String file,
        List<List<String>> assumesDistinct,
        List<Case> cases) {

    record Case(
            Map<String, Boolean> settings,
            String decision,
            int constructs,
            @Nullable Reason reason,
            @Nullable Boolean verified,
            int cacheHits,
            String detail) {

        static Case of(Outcome outcome) {
            return new Case(
                    outcome.settings(),
                    outcome.splits() ? "split" : "whole",
                    outcome.constructs(),
                    outcome.reason(),
                    outcome.verified(),
                    outcome.cacheHits(),
                    outcome.detail());
        }

        String summary() {
            return summarize(decision, reason);
        }
    }

    static SplitEntry of(KernelReport kernel) {
        Outcome foremost = kernel.foremost();
        Case main = Case.of(foremost);
        List<Case> cases = kernel.cases().stream().map(Case::of).toList();
        boolean alike = cases.stream()
                .allMatch(other -> other.summary().equals(main.summary()) && other.constructs == main.constructs);
        boolean ran = Boolean.FALSE.equals(main.verified) || cases.stream().allMatch(other -> other.verified != null);
        return new SplitEntry(
                kernel.name(),
                kernel.depends() ? "depends" : main.decision,
                main.constructs,
                kernel.depends() ? null : main.reason,
                ran ? main.verified : null,
                main.cacheHits,
                alike ? main.detail : "if " + foremost.condition() + ": " + main.detail,
                kernel.file(),
                kernel.cases().stream()
                        .flatMap(outcome -> outcome.distinct().stream())
                        .distinct()
                        .toList(),
                foremost.settings().isEmpty() ? List.of() : cases);
    }

    String summary() {
        return summarize(decision, reason);
    }

    private static String summarize(String decision, @Nullable Reason reason) {
        return reason == null ? decision : decision + " (" + Spelling.of(reason) + ")";
    }
}
