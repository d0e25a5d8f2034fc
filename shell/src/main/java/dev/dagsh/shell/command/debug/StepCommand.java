package dev.dagsh.shell.command.debug;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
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

    @Option(
            names = "--alternative",
            paramLabel = "K",
            description = "Which outcome a step with several has, from 0: the value of a choose, or the store that a"
                    + " load sees.")
    @Nullable
    Integer alternative;

    @Override
    public Result run(Call call) {
        boolean countAlone = count == null && actor != null && actor.matches("-?\\d+");
        String who = countAlone ? null : actor;
        String given = countAlone ? String.valueOf(actor) : count == null ? "1" : count.toString();
        int steps = (int) Quantities.integer("the number of steps", given, 1, Integer.MAX_VALUE);
        if (alternative != null) {
            if (steps > 1) {
                throw new BadInputException("--alternative decides one step; leave out the number of steps");
            }
            int outcome =
                    (int) Quantities.integer("--alternative", alternative.toString(), 0, Choice.MOST_ALTERNATIVES - 1);
            return Debugging.fromStart(
                    call, debugger -> DebugReport.of(debugger, debugger.stepWith(who, outcome), MOST_SHOWN));
        }
        return Debugging.fromStart(call, debugger -> DebugReport.of(debugger, debugger.step(who, steps), MOST_SHOWN));
    }
}
