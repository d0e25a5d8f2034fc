package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.Reason;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What became of one kernel: an outcome for each setting that its top level hangs on. */
public record KernelReport(String name, String file, int line, List<Outcome> cases) {

    /** Whether it splits under some settings, and is known to stay whole under others. */
    public boolean depends() {
        return cases.stream().anyMatch(Outcome::splits)
                && cases.stream().anyMatch(outcome -> !outcome.splits() && outcome.reason() != Reason.UNSUPPORTED);
    }

    public boolean isAnalysed() {
        return foremost().reason() != Reason.UNSUPPORTED;
    }

    /** The case that speaks for all: one with a wrong value, or not understood, or whole; and then the largest. */
    public Outcome foremost() {
        return Collections.max(cases, Comparator.comparingInt(this::weight).thenComparingInt(Outcome::constructs));
    }

    private int weight(Outcome outcome) {
        if (outcome.splits()) {
            return Boolean.FALSE.equals(outcome.verified()) ? 4 : 0;
        }
        return outcome.reason() == Reason.UNSUPPORTED
                ? (depends() ? -1 : 3)
                : outcome.reason() == Reason.SINGLE_CONSTRUCT ? 1 : 2;
    }
}
