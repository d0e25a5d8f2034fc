package dev.dagsh.shell.command.inspect;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.hazard.RaceReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Find the graph's own races: tasks that touch the same elements with no path between them.",
            "A pair is a hazard if inference was trusted to order it, and the status is then 1. In a manual scope or"
                    + " on a manual-dep tensor it is only unchecked."
        })
@Usage(
        sources = Sources.ONE,
        example = {"tensor K --shape 16x16", "task A --in K", "task B --out K[0:8, :] --after A", "check"})
final class CheckCommand implements Action {
    @Option(names = "--strict", description = "List the unchecked pairs too, and fail on them.")
    boolean strict;

    @Override
    public Result run(Call call) {
        call.warnIfEmpty();
        return CheckReport.of(RaceReport.of(call.inference()), strict);
    }
}
