package dev.dagsh.shell.command.debug;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Go back a step, or several.",
            "As the debugger's first command, it goes back from the end of the last run. The steps that were undone"
                    + " are taken again by step and continue, until you choose another."
        })
@Usage(example = {"task A --fails", "dispatch", "back 3", "step"})
final class BackCommand implements Action {
    @Parameters(arity = "0..1", paramLabel = "N", description = "How many steps. Default: 1.")
    int count = 1;

    @Option(names = "--all", description = "Go back to the start.")
    boolean all;

    @Override
    public Result run(Call call) {
        return Debugging.fromEnd(
                call, debugger -> DebugReport.of(debugger, debugger.back(all ? Integer.MAX_VALUE : count), 0));
    }
}
