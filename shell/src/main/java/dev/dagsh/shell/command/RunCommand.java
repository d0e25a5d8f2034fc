package dev.dagsh.shell.command;

import dev.dagsh.shell.definition.LoadsScripts;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Run a command script or a JavaScript program.", "A program finds the words after FILE in args."
        })
@Usage(builds = true, passesOn = true, example = "run scripts/examples/early-dispatch.dagsh")
final class RunCommand implements Action, LoadsScripts {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "A .dagsh, .js or .mjs script, or - for standard input.")
    String file = "";

    @Parameters(index = "1..*", paramLabel = "ARG", description = "Arguments for a JavaScript program.")
    List<String> args = List.of();

    @Override
    public Result run(Call call) {
        call.session().load(file, args, call.defines());
        return Result.NONE;
    }
}
