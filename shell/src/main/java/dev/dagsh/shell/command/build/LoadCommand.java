package dev.dagsh.shell.command.build;

import dev.dagsh.shell.definition.LoadsScripts;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Load a script, a capture or a dump.",
            "A script adds to the workspace. A capture or a dump replaces it."
        })
@Usage(builds = true, example = "load scripts/scenes/erase-unconditional.dagsh")
final class LoadCommand implements Action, LoadsScripts {
    @Parameters(paramLabel = "SOURCE", description = "A .dagsh, .js or .mjs script, a deps.json or its folder, a dump.")
    String source = "";

    @Override
    public Result run(Call call) {
        call.session().load(source, List.of(), call.defines());
        return call.reply(out ->
                out.line(ShowCommand.summary(call.workspace(), call.workspace().settings())));
    }
}
