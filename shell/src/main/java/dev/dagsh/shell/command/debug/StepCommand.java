package dev.dagsh.shell.command.debug;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Take a step, or several, of the last run or else of the workspace's scene.",
            "Without an actor it follows the run's own order, or where there is none goes round-robin. The run so"
                    + " far becomes the last run, for dump, trace and why."
        })
@Usage(example = {"task A", "step 5", "step resolver"})
final class StepCommand implements Action {
    private static final int MOST_SHOWN = 100;

    @Parameters(index = "0", arity = "0..1", paramLabel = "ACTOR", description = "Who steps, even if it is parked.")
    @Nullable
    String actor;

    @Parameters(index = "1", arity = "0..1", paramLabel = "N", description = "How many steps. Default: 1.")
    @Nullable
    Integer count;

    @Override
    public Result run(Call call) {
        boolean countAlone = count == null && actor != null && actor.matches("-?\\d+");
        String who = countAlone ? null : actor;
        String given = countAlone ? String.valueOf(actor) : count == null ? "1" : count.toString();
        int steps = (int) Quantities.integer("the number of steps", given, 1, Integer.MAX_VALUE);
        return Debugging.fromStart(call, debugger -> DebugReport.of(debugger, debugger.step(who, steps), MOST_SHOWN));
    }
}
