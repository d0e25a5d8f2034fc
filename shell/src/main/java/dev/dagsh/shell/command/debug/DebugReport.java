package dev.dagsh.shell.command.debug;

import dev.dagsh.runtime.machine.Model;
import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.command.common.StepTable;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.diagnose.debug.Breakpoint;
import dev.dagsh.simulator.diagnose.debug.Debugger;
import dev.dagsh.simulator.diagnose.debug.Stop;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the debugger stands after {@code step}, {@code continue} or {@code back}.
 *
 * @param step how many steps the run has taken
 * @param taken the last of the steps that this command took
 * @param result null until the run is over
 */
record DebugReport(
        long step,
        Stop.Reason stopped,
        @Nullable Integer breakpoint,
        List<StepLine> taken,
        @Nullable Next next,
        List<String> awake,
        List<String> parked,
        @Nullable RunReport result,
        @TextOnly Stop stop,
        @TextOnly int shown)
        implements Result {

    record Next(String actor, String action) {}

    /** The text lists the last {@code shown} of the steps. */
    static DebugReport of(Debugger debugger, Stop stop, int shown) {
        Model model = debugger.model();
        int next = debugger.next();
        RunReport run = RunReport.of(debugger.run().result(), "replay");
        Breakpoint hit = stop.breakpoint();
        return new DebugReport(
                run.steps(),
                stop.reason(),
                hit == null ? null : hit.number(),
                stop.steps(),
                next < 0 ? null : new Next(model.actors().get(next).name(), model.describeNextStep(next)),
                debugger.awake(),
                debugger.parked(),
                debugger.isOver() ? run : null,
                stop,
                shown);
    }

    @Override
    public @Nullable Verdict verdict() {
        if (stopped == Stop.Reason.INTERRUPTED) {
            return Verdict.INTERRUPTED;
        }
        return result == null ? null : result.verdict();
    }

    @Override
    public void text(Text out) {
        List<StepLine> listed = taken.subList(Math.max(0, taken.size() - shown), taken.size());
        if (stop.taken() > listed.size()) {
            out.line(Style.FAINT, "  ... " + Text.count(stop.taken() - listed.size(), "step"));
        }
        StepTable.write(out, listed, false);
        if (result != null) {
            result.text(out);
            return;
        }
        Breakpoint hit = stop.breakpoint();
        if (hit != null) {
            out.add(Style.WARNING, "breakpoint " + hit.number()).line(": " + hit.description());
        } else if (stopped == Stop.Reason.ASLEEP) {
            out.line(taken.get(taken.size() - 1).actor() + " can step no further");
        } else if (stopped == Stop.Reason.PARKED) {
            out.line(next == null ? "only parked actors can step" : "the step limit came, and the run only spins");
        }
        out.add(Style.STRONG, step == 0 ? "at the start" : "after step " + step)
                .add(next == null ? "" : "; next: " + next.actor + " " + next.action)
                .line(parked.isEmpty() ? "" : "; parked: " + String.join(", ", parked));
    }
}
