package dev.dagsh.shell.render;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.simulator.run.FaultReport;
import org.jspecify.annotations.Nullable;

/** The text form of a fault, which every command shares. */
public final class Faults {
    private Faults() {}

    /** Writes what happened, and last the command that shows it again. */
    public static void write(Text out, FaultReport fault, @Nullable Long seed, String again) {
        out.add(Style.BAD, "fault: " + Spelling.of(fault.kind()))
                .line(" at step " + fault.step() + (seed == null ? "" : " (seed " + seed + ")"))
                .lines("  ", fault.message())
                .again(again);
    }
}
