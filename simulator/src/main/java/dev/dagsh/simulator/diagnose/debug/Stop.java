package dev.dagsh.simulator.diagnose.debug;

import dev.dagsh.simulator.run.replay.StepLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why the debugger stopped, and how it got there.
 *
 * @param taken how many steps it took
 * @param steps the last of those
 */
public record Stop(Reason reason, @Nullable Breakpoint breakpoint, int taken, List<StepLine> steps) {
    /** What can stop the debugger. */
    public enum Reason {
        /** It took as many steps as were asked for. */
        DONE,
        BREAKPOINT,
        /** The one actor that was to step can step no further. */
        ASLEEP,
        /** Only parked actors can step, or the others only spin. */
        PARKED,
        ENDED,
        INTERRUPTED
    }
}
