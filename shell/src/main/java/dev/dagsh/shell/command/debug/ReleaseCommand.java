package dev.dagsh.shell.command.debug;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Let a parked actor step again.")
@Usage(example = {"task A", "park sched0", "continue", "release sched0", "continue"})
final class ReleaseCommand implements Action {
    @Parameters(arity = "0..*", paramLabel = "ACTOR", split = ",", description = "Who is let go. Default: everyone.")
    List<String> actors = List.of();

    @Override
    public Result run(Call call) {
        return Debugging.fromStart(call, debugger -> {
            debugger.setParked(actors.isEmpty() ? debugger.parked() : actors, false);
            return new ParkCommand.Parked(debugger.parked());
        });
    }
}
