package dev.dagsh.shell.command.build;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;

@Command(description = "Empty the workspace, settings too.")
@Usage(builds = true, example = "reset")
final class ResetCommand implements Action {
    @Override
    public Result run(Call call) {
        call.workspace().reset();
        return call.reply(out -> out.line("the workspace is empty; undo brings it back"));
    }
}
