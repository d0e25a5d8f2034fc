package dev.dagsh.shell.command.build;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Take back the last change to the graph or the settings.",
            "A whole load counts as one change. The last 1,000 changes are kept."
        })
@Usage(
        builds = true,
        example = {"task A", "undo"})
final class UndoCommand implements Action {
    @Override
    public Result run(Call call) {
        call.workspace().undo();
        return call.reply(out -> out.line("back to "
                + ShowCommand.summary(call.workspace(), call.workspace().settings())));
    }
}
