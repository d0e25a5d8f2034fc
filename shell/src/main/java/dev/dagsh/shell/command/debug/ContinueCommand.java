package dev.dagsh.shell.command.debug;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Step on to a breakpoint, or to the run's end.",
            "It also stops when only parked actors can step."
        })
@Usage(example = {"task A", "break start-block", "continue", "continue"})
final class ContinueCommand implements Action {
    private static final int MOST_SHOWN = 3;

    @Parameters(arity = "0..1", paramLabel = "ACTOR", description = "Step this actor alone, until it sleeps.")
    @Nullable
    String actor;

    @Override
    public Result run(Call call) {
        return Debugging.fromStart(call, debugger -> DebugReport.of(debugger, debugger.resume(actor), MOST_SHOWN));
    }
}
