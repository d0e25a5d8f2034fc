package dev.dagsh.shell.command.inspect;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.timing.sizing.Sizing;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Say whether the graph fits the runtime's rings and pools, and give the least sizes that would.",
            "Those fit every schedule, and the real runtime accepts them. It also gives the peaks of a timed run, the"
                    + " sizes at which the orchestrator never waits, and the fixed limits that the graph passes. The"
                    + " status is 1 unless the graph fits the current settings."
        })
@Usage(
        sources = Sources.ONE,
        example = {"set runtime tmr", "task A --alloc T:256x256", "task B --in T", "size"})
final class SizeCommand implements Action {
    @Override
    public Result run(Call call) {
        call.warnIfEmpty();
        return SizeReport.of(new Sizing(call.graph(), call.settings()), call.runtimeGuess());
    }
}
