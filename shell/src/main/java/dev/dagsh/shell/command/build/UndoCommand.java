package dev.dagsh.shell.command.build;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Take back the last command that could change the graph or the settings.",
            "One that happened to change nothing counts too, and a whole load is one. The last 1,000 are kept."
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
