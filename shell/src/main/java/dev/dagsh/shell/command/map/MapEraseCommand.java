package dev.dagsh.shell.command.map;

import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Erase a tensor's entries, as a consumed task does.",
            "The erase becomes part of the graph: it acts now, and at the same point of every dispatch."
        })
@Usage(
        builds = true,
        example = {"tensor K --shape 16x16", "map insert K --task A", "map erase K --task A"})
final class MapEraseCommand implements Action {
    @Parameters(paramLabel = "TENSOR", description = "The tensor's name.")
    String tensor = "";

    @Option(names = "--task", paramLabel = "TASK", description = "Erase only this owner's entries. Default: all.")
    @Nullable
    String task;

    @Mixin
    MapRun run = new MapRun();

    @Override
    public Result run(Call call) {
        Tensor erased = call.builder().tensor(tensor);
        call.builder().mapErase(erased, task == null ? null : call.builder().nameOf(task), run.in(call));
        return call.reply(out -> MapLookupCommand.describe(out, call, erased.whole(), run.in(call)));
    }
}
