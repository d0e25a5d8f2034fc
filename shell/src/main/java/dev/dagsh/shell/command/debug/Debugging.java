package dev.dagsh.shell.command.debug;

import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.DebuggedRun;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.shell.workspace.Workspace;
import dev.dagsh.simulator.diagnose.debug.Debugger;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.Schedule;
import java.util.function.Function;

/** Finds or starts the debugger for one of its commands, and leaves the run so far as the last run. */
final class Debugging {
    private Debugging() {}

    /** A debugger that starts here stands before the first step. */
    static Result fromStart(Call call, Function<Debugger, Result> command) {
        return run(call, false, command);
    }

    /** A debugger that starts here stands where the last run stopped. */
    static Result fromEnd(Call call, Function<Debugger, Result> command) {
        return run(call, true, command);
    }

    private static Result run(Call call, boolean atEnd, Function<Debugger, Result> command) {
        Workspace workspace = call.workspace();
        Scene present = workspace.scene(call.settings());
        LastRun last = workspace.lastRun();
        DebuggedRun open = last == null ? null : last.debugged();
        Debugger debugger;
        if (open != null && open.isStillOn(present)) {
            debugger = open.debugger();
        } else if (last != null && open == null) {
            debugger = new Debugger(last.scene(), last.recorded().schedule());
            if (atEnd) {
                debugger.skipToEnd();
            }
        } else {
            debugger = new Debugger(call.scene(), Schedule.of(0));
        }
        Result result = command.apply(debugger);
        if (open != null && !open.isStillOn(present)) {
            call.warn("the scene has changed, so the debugger has started it afresh, with no breakpoints");
        }
        call.remember(LastRun.of(new DebuggedRun(debugger, present)));
        return result;
    }
}
