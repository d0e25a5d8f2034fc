package dev.dagsh.simulator.api;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a sweep counted. */
public final class Findings {
    private final SweepResult counts;
    private final @Nullable FaultReport firstFault;

    Findings(SweepResult counts, @Nullable FaultReport firstFault) {
        this.counts = counts;
        this.firstFault = firstFault;
    }

    /** Whether every run ended, and none in a fault. A run that met the step limit is not ok. */
    public boolean isOk() {
        return counts.failures() == 0 && counts.inconclusive().runs() == 0;
    }

    public long failures() {
        return counts.failures();
    }

    /** The number of failures of each kind that occurred, such as {@code lost-dependency}. */
    public Map<String, Long> faults() {
        Map<String, Long> faults = new TreeMap<>();
        counts.faults().forEach((kind, count) -> faults.put(Spelling.of(kind), count.runs()));
        return faults;
    }

    public OptionalLong firstFailingSeed() {
        Long seed = counts.firstFailingSeed();
        return seed == null ? OptionalLong.empty() : OptionalLong.of(seed);
    }

    /** The counts and the first fault in words, to be an assertion's message. The wording may change. */
    @Override
    public String toString() {
        String summary = counts.failures() + " of " + counts.runs() + " runs failed, and "
                + counts.inconclusive().runs() + " were inconclusive";
        return firstFault == null
                ? summary
                : summary + "; seed " + counts.firstFailingSeed() + " ends in " + Spelling.of(firstFault.kind()) + ":\n"
                        + firstFault.message();
    }
}
