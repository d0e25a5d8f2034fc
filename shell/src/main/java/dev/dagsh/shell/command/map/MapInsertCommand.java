package dev.dagsh.shell.command.map;

import dev.dagsh.runtime.tensor.View;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Record a task as the writer of a view.",
            "The insert becomes part of the graph: it acts now, and at the same point of every dispatch."
        })
@Usage(
        builds = true,
        example = {"tensor K --shape 16x16", "map insert K[0:8, :] --task A"})
final class MapInsertCommand implements Action {
    @Parameters(paramLabel = "VIEW", description = "A tensor, or a slice of one.")
    String view = "";

    @Option(
            names = "--task",
            paramLabel = "TASK",
            required = true,
            description = "The owner. One that is no task counts as finished.")
    String task = "";

    @Mixin
    MapRun run = new MapRun();

    @Override
    public Result run(Call call) {
        View written = call.builder().view(view);
        call.builder().mapInsert(written, call.builder().nameOf(task), run.in(call));
        return call.reply(out -> MapLookupCommand.describe(out, call, written, run.in(call)));
    }
}
