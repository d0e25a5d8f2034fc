package dev.dagsh.shell.command.explain;

import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.command.common.WhichRun;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Run a dump again, step for step.",
            "It follows the dump's choices, and needs no other file. If this version of dagsh would take any step"
                    + " differently, it says so and shows no run."
        })
@Usage(
        sources = Sources.ONE,
        example = {"task A --fails", "dispatch --seed 3 --dump /tmp/failed.json", "replay /tmp/failed.json"})
final class ReplayCommand implements Action {
    @Override
    public Result run(Call call) {
        LastRun run = WhichRun.last(call);
        call.remember(run);
        return RunReport.of(run.recorded().result(), run.again()).under(call);
    }
}
